"""Which driver, device and chip a kernel gets. The mock driver stands in for all."""

import contextlib
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from mock_gpu import SIDE, arrays, current_device, driver, on_both
from support import BUILD, MOCK, assert_same_bits
from tensors import CUDA, ROCM, Tensor

import ulpine

pytestmark = pytest.mark.usefixtures("mock_driver")


def test_only_a_device_that_is_used_gets_a_context():
    def count_retains():
        return [driver().mockCountRetains(ordinal) for ordinal in (0, 1)]

    first, second = count_retains()
    negate = ulpine.kernel("neg", target="cuda")
    negate.backward().emit()
    ulpine.trace(lambda x: -x, target="cuda")
    assert count_retains() == [first, second]
    negate(Tensor(arrays()[0], CUDA, 1), stream=SIDE)
    assert count_retains() == [first, second + 1]


class Watching(Tensor):
    def __dlpack__(self, **options):
        self.exported_on = current_device()
        return super().__dlpack__(**options)


@on_both
def test_a_tensor_on_another_device(target, device):
    x, out = arrays()
    tensors = Watching(x, device, 1), Watching(out, device, 1)
    negate = ulpine.kernel("neg", target=target)
    result = negate(tensors[0])
    negate(result, out=tensors[1])
    assert result.__dlpack_device__() == (device, 1)
    assert [tensor.exported_on for tensor in tensors] == [1, 1]
    assert current_device() == 0
    assert_same_bits(out, x)


def test_pytorchs_own_current_device_is_set_too(monkeypatch):
    current = [0]

    @contextlib.contextmanager
    def device(ordinal):
        current.append(ordinal)
        yield
        current.pop()

    class Strict(Tensor):
        def is_neg(self):
            return False

        def __dlpack__(self, **options):
            assert current[-1] == self.ordinal
            return super().__dlpack__(**options)

    torch = SimpleNamespace(Tensor=Strict, cuda=SimpleNamespace(device=device))
    monkeypatch.setitem(sys.modules, "torch", torch)
    x, out = arrays()
    ulpine.kernel("neg", target="cuda")(Strict(x, CUDA, 1), out=Tensor(out, CUDA, 1))
    assert_same_bits(out, -x)


def test_a_stream_of_another_device():
    negate, x = ulpine.kernel("neg", target="cuda"), Tensor(arrays()[0], CUDA, 1)
    for stream in [
        SimpleNamespace(cuda_stream=SIDE, device_index=0),
        SimpleNamespace(ptr=SIDE, device_id=0),
    ]:
        with pytest.raises(ulpine.Error, match="stream of GPU 0; needs one of GPU 1"):
            negate(x, stream=stream)
    negate(x, stream=SimpleNamespace(cuda_stream=0, device_index=0))


@pytest.mark.parametrize(
    "kind, device, second", [("cuda", CUDA, "sm_75"), ("hip", ROCM, "gfx1100")]
)
def test_devices_with_different_chips(monkeypatch, kind, device, second):
    monkeypatch.setenv("MOCK_GPU_CHIP_1", second)
    x, out = arrays()
    tensors = Tensor(x, device, 1), Tensor(out, device, 1)
    negate = ulpine.trace(lambda x: -x, target=kind)
    negate(tensors[0], out=tensors[1])
    assert_same_bits(out, -x)
    with pytest.raises(ulpine.Error, match=f"needs {second}"):
        ulpine.kernel("neg", target=negate.target)(tensors[0])


@pytest.mark.parametrize(
    "kind, chip, target",
    [
        ("cuda", "sm_107", "sm_103"),
        ("cuda", "sm_200", "sm_121"),
        ("hip", "gfx1209", "gfx12-generic"),
    ],
)
def test_a_chip_that_is_newer_than_llvm(monkeypatch, tmp_path, kind, chip, target):
    monkeypatch.setenv("MOCK_GPU_CHIP_0", chip)
    x, negate = arrays()[0], ulpine.kernel("neg", target=kind)
    assert negate.target == target
    assert_same_bits(negate(x), -x)
    report = ["gpu-report", "--quick", f"--device={kind}", "--type=f8E5M2", "tanh"]
    subprocess.run([BUILD / "bin" / "ulpine", *report], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "chip, run, refused",
    [
        ("sm_107", ["sm_107", "sm_107f", "sm_100f", "sm_90"], ["sm_100a", "sm_110"]),
        ("sm_100", ["sm_100a", "sm_100f"], ["sm_103f", "sm_90a"]),
        ("sm_103", ["sm_100f"], ["sm_101f"]),
        ("sm_121", ["sm_120f"], ["sm_100f", "sm_120a"]),
    ],
)
def test_which_ptx_a_chip_runs(monkeypatch, chip, run, refused):
    monkeypatch.setenv("MOCK_GPU_CHIP_0", chip)
    x = arrays()[0]
    for target in run:
        assert_same_bits(ulpine.kernel("neg", target=target)(x), -x)
    for target in refused:
        with pytest.raises(ulpine.Error, match=f"needs {chip}"):
            ulpine.kernel("neg", target=target)(x)


LIST_HIP_LIBRARIES = """
import ctypes, sys, ulpine
sys.path.insert(0, sys.argv[1])
for file in sys.argv[2:]:
    ctypes.CDLL(file)
assert ulpine.kernel("neg", target="hip").target == "gfx942"
print(*{line.split()[-1] for line in open("/proc/self/maps") if "amdhip" in line})
"""
SDK, BUNDLED = "_rocm_sdk_core/lib/libamdhip64.so.7", "torch/lib/libamdhip64.so"
HASHED = "cupy.libs/libamdhip64-1a2b3c.so.8"


@pytest.mark.parametrize(
    "installed, loaded, wanted",
    [
        ([SDK], [], SDK),
        ([SDK, BUNDLED], [], BUNDLED),
        ([SDK, HASHED], [HASHED], HASHED),
    ],
)
def test_a_rocm_from_pip(monkeypatch, tmp_path, installed, loaded, wanted):
    monkeypatch.delenv("ULPINE_HIP_LIBRARY")
    packages = tmp_path / "site[packages]"
    for file in installed:
        (packages / file).parent.mkdir(parents=True)
        shutil.copy(MOCK, packages / file)
    command = [sys.executable, "-c", LIST_HIP_LIBRARIES, packages]
    found = subprocess.check_output(command + [packages / file for file in loaded])
    assert os.fsdecode(found).split() == [str(packages / wanted)]


def test_the_command_finds_ocml_from_pip(monkeypatch, tmp_path):
    monkeypatch.setenv("ROCM_PATH", str(tmp_path))
    monkeypatch.setenv("ULPINE_SITE_PACKAGES", str(tmp_path))
    empty = tmp_path / "_rocm_sdk_core/lib/llvm/amdgcn/bitcode"
    empty.mkdir(parents=True)
    bench = [sys.executable, "-m", "ulpine", "bench", "exp", "--target=gfx942"]
    assert (
        f"{empty}/ocml.bc"
        in subprocess.run(bench, capture_output=True, text=True).stderr
    )
