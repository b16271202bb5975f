"""AMD's own code object manager reads Ulpine's HSACOs, and compiles its LLVM IR."""

import subprocess
import sys
from pathlib import Path

import interpreters
import pytest
from comparing import compare
from support import BUILD

import ulpine

HERE = Path(__file__).parent


def library_of(release):
    return BUILD / "conda" / f"comgr-{release}" / "lib" / "libamd_comgr.so"


def ask(release, job, contents, *arguments):
    """In a process of its own, because COMGR brings another LLVM."""
    if not library_of(release).exists():
        pytest.skip("COMGR comes from conda-forge, which needs micromamba")
    command = [sys.executable, HERE / "comgr.py", library_of(release), job, *arguments]
    done = subprocess.run(command, input=contents, stdout=subprocess.PIPE)
    return done.stdout if done.returncode == 0 else None


@pytest.mark.parametrize(
    "release, target, version, is_read",
    [
        ("6.1", "gfx942:sramecc+:xnack-", 5, True),
        ("6.1", "gfx942", 6, False),
        ("6.3", "gfx942:sramecc+:xnack-", 6, True),
        ("6.3", "gfx1100", 5, True),
        ("6.3", "gfx11-generic", 6, True),
    ],
)
def test_each_release_reads_its_versions(release, target, version, is_read):
    kernel = ulpine.kernel("gelu", target=target, code_object_version=version)
    wanted = f"amdgcn-amd-amdhsa--{target}".encode() if is_read else None
    assert ask(release, "isa_of", kernel.emit("obj")) == wanted


@pytest.mark.parametrize(
    "name, type", [("gelu", "bf16"), ("sin", "f32"), ("pow", "f64")]
)
@pytest.mark.parametrize("target", ["gfx942", "gfx1100"])
def test_its_code_gives_the_same_bits(target, name, type):
    gpu = ulpine.kernel(name, type=type, target=target, code_object_version=5)
    hsaco = ask("6.3", "compile", gpu.emit("llvm", llvm_version=19).encode(), target)
    program = interpreters.load(target, lambda kind: hsaco)
    compare(gpu, ulpine.kernel(name, type=type), program)
