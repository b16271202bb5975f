"""Ulpine inside the real Triton. Its machine code is interpreted: no GPU is used."""

import subprocess
import sys

import in_triton
import numpy as np
import pytest
import triton
import triton.language as tl
from in_triton import TARGETS, compile_for
from inputs import random_values, special_values
from support import FLOATS, assert_same_bits
from triton.language.extra import libdevice
from triton_programs import run

import ulpine
import ulpine.triton

on_both = pytest.mark.parametrize("target", TARGETS)
runtime = triton.knobs.runtime


@pytest.fixture(autouse=True)
def fresh_triton(monkeypatch, tmp_path):
    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path))
    yield
    ulpine.triton.disable()
    runtime.add_stages_inspection_hook = None


def elementwise(formula):
    @triton.jit
    def kernel(x, y, out, n):
        i = tl.program_id(0) * 256 + tl.arange(0, 256)
        result = formula(tl.load(x + i, mask=i < n), tl.load(y + i, mask=i < n))
        tl.store(out + i, result, mask=i < n)

    return kernel


def execute(target, formula, type, **options):
    """The operands, and what the GPU makes of them."""
    dtype, random = np.dtype(FLOATS[type]), np.random.default_rng(0)
    with np.errstate(all="ignore"):
        x, y = (
            np.concatenate([crossed.ravel(), random_values(dtype, 500, random)])
            for crossed in np.meshgrid(special_values(dtype), special_values(dtype))
        )
    x, y = x[: len(x) // 16 * 16], y[: len(x) // 16 * 16]
    name = type if type == "bf16" else type.replace("f", "fp")
    compiled = compile_for(target, elementwise(formula), name, **options)
    return x, y, run(compiled, [x, y], dtype, 256)


@triton.jit
def built_in(x, y):
    return tl.exp(x) + tl.log(y) + tl.sin(x) + tl.erf(y) + tl.rsqrt(x) + tl.sigmoid(y)


def built_in_on_the_cpu(x, y):
    u = ulpine
    return u.exp(x) + u.log(y) + u.sin(x) + u.erf(y) + u.rsqrt(x) + 1 / (1 + u.exp(-y))


@triton.jit
def from_libdevice(x, y):
    return libdevice.tanh(x * y) + libdevice.pow(x, y) + libdevice.log1p(y)


@triton.jit
def quotient(x, y):
    return x / tl.sqrt(y)


@triton.jit
def reciprocal_root(x, y):
    return 1 / tl.sqrt(x)


@triton.jit
def exact(x, y):
    return tl.floor(x) + tl.abs(x % y)


@on_both
@pytest.mark.parametrize(
    "formula, on_the_cpu, type",
    [
        (built_in, built_in_on_the_cpu, "f32"),
        (built_in, built_in_on_the_cpu, "f64"),
        (
            from_libdevice,
            lambda x, y: ulpine.tanh(x * y) + x**y + ulpine.log1p(y),
            "f32",
        ),
        (quotient, lambda x, y: x / ulpine.sqrt(y), "f32"),
        (reciprocal_root, lambda x, y: 1 / ulpine.sqrt(x), "f32"),
        (reciprocal_root, lambda x, y: 1 / ulpine.sqrt(x), "f64"),
        (exact, lambda x, y: ulpine.floor(x) + abs(ulpine.fmod(x, y)), "f32"),
    ],
)
def test_an_unchanged_kernel_gives_the_cpus_bits(target, formula, on_the_cpu, type):
    ulpine.triton.enable()
    # Triton may fuse the user's products, but none of Ulpine's.
    x, y, got = execute(target, formula, type, fuses=True)
    assert_same_bits(got, ulpine.trace(on_the_cpu, type=type)(x, y))


@triton.jit
def gelu(x, y):
    return ulpine.triton.gelu(x)


@on_both
@pytest.mark.parametrize("type", FLOATS)
def test_a_function_needs_no_hook(target, type):
    x, _, got = execute(target, gelu, type)
    assert runtime.add_stages_inspection_hook is None
    assert_same_bits(got, ulpine.kernel("gelu", type=type, compute=type)(x))


@triton.jit
def every_shape(x, y):
    sine, cosine = ulpine.triton.sincospi(x)
    powers = ulpine.triton.fpowi(y, 3) + ulpine.triton.hypot(0.1, ulpine.triton.relu(y))
    return tl.where(ulpine.triton.isinf(y), sine - cosine, powers)


@on_both
def test_pairs_predicates_and_numbers(target):
    @ulpine.trace
    def on_the_cpu(x, y):
        sine, cosine = ulpine.sincospi(x)
        powers = ulpine.fpowi(y, 3) + ulpine.hypot(0.1, ulpine.relu(y))
        return ulpine.where(ulpine.isinf(y), sine - cosine, powers)

    x, y, got = execute(target, every_shape, "f32")
    assert_same_bits(got, on_the_cpu(x, y))


@on_both
@pytest.mark.parametrize(
    "name, type", [("gelu", "fp32"), ("softmax", "fp32"), ("attention", "fp16")]
)
def test_the_usual_kernels_lose_the_vendors_estimates(target, name, type):
    kernel = getattr(in_triton, name)
    stock, default, _ = compiled = list(in_triton.compare(target, kernel, type))
    code = "ptx" if target == "sm_90" else "amdgcn"
    estimate = "ex2.approx" if target == "sm_90" else "v_exp_f32"
    assert estimate in stock.asm[code]
    for stranger in estimate, "div.full", "call.uni", "s_swappc":
        assert stranger not in default.asm[code]
    assert len({each.hash for each in compiled}) == 3
    _, (instructions, _), (with_a_budget, _) = map(in_triton.measure, compiled)
    assert with_a_budget < instructions


@triton.jit
def logarithm(x, y):
    return tl.log(x)


@triton.jit
def own_budget(x, y):
    return ulpine.triton.log(x, max_ulp=4)


def test_budgets():
    def has_estimate(formula):
        compiled = compile_for("gfx942", elementwise(formula), "fp32")
        return "v_log_f32" in compiled.asm["amdgcn"]

    assert has_estimate(own_budget)
    for options, wanted in [
        ({}, False),
        ({"max_ulp": 4}, True),
        ({"max_ulp": 4, "reproducible": True}, False),
    ]:
        ulpine.triton.enable(**options)
        assert has_estimate(logarithm) == wanted
    ulpine.triton.enable(0.1)
    with pytest.raises(ulpine.Error, match="no recipe is within max-ulp=0.1"):
        has_estimate(logarithm)
    with pytest.raises(ulpine.Error, match="got -1 for max_ulp"):
        ulpine.triton.enable(-1)


@triton.jit
def bessel(x, y):
    return libdevice.y1(x)


@on_both
def test_a_call_without_a_recipe_stays(target):
    stock = compile_for(target, elementwise(bessel), "fp32")
    ulpine.triton.enable()
    with pytest.warns(UserWarning, match="y1.*no inline recipe.*vendor's routine"):
        ours = compile_for(target, elementwise(bessel), "fp32")
    assert ours.hash != stock.hash and ours.asm["llir"] == stock.asm["llir"]


@triton.jit
def written_out(x, y):
    text: tl.constexpr = "ex2.approx.ftz.f32 $0, $1;"
    return tl.inline_asm_elementwise(text, "=r,r", [x], tl.float32, True, 1)


@triton.jit
def written_out_for_amd(x, y):
    return tl.inline_asm_elementwise(
        "v_exp_f32 $0, $1", "=v,v", [x], tl.float32, True, 1
    )


@pytest.mark.parametrize(
    "target, formula, message",
    [
        ("sm_90", bessel, "y1.*vendor's routine"),
        ("sm_90", written_out, "ex2.approx.ftz.f32 is a hardware estimate"),
        ("gfx942", written_out_for_amd, "v_exp_f32 is a hardware estimate"),
    ],
)
def test_what_stays_is_told_whatever_the_cache_holds(target, formula, message):
    ulpine.triton.enable()
    for _ in "cold", "warm":
        with pytest.warns(UserWarning, match=message) as seen:
            compiled = compile_for(target, elementwise(formula), "fp32")
        assert len(seen) == len(compiled.metadata.ulpine_left) == 1
    ulpine.triton.enable(require_all=True)
    with pytest.raises(ulpine.Error, match=message):
        compile_for(target, elementwise(formula), "fp32")
    assert not compile_for(target, elementwise(logarithm), "fp32").metadata.ulpine_left


@triton.jit
def parity(x, y):
    return ulpine.triton.fmod(x, 2)


def test_an_exact_function_refuses_integers():
    with pytest.raises(triton.CompilationError) as caught:
        compile_for("sm_90", elementwise(parity), "i32")
    assert "fmod: got only integers" in str(caught.value.__cause__)


def test_another_hook_is_chained():
    seen = []

    def other(*arguments):
        if not arguments:
            return "other", "0123"
        stages = arguments[1]
        lower = stages["llir"]
        stages["llir"] = lambda ir, data: seen.append(str(ir)) or lower(ir, data)

    runtime.add_stages_inspection_hook = other
    ulpine.triton.enable(4)
    ulpine.triton.enable()
    key, digest = runtime.add_stages_inspection_hook()
    assert "other" in key and "0123" in digest
    compile_for("gfx942", elementwise(logarithm), "fp32")
    assert len(seen) == 1 and "__ulpine_log" in seen[0] and "math.log" not in seen[0]
    ulpine.triton.disable()
    assert runtime.add_stages_inspection_hook is other

    # One that came later, and calls Ulpine's.
    ulpine.triton.enable()
    ours = runtime.add_stages_inspection_hook
    runtime.add_stages_inspection_hook = lambda *arguments: ours(*arguments)
    ulpine.triton.disable()
    compile_for("gfx942", elementwise(logarithm), "fp32")
    assert len(seen) == 2 and "math.log" in seen[1]


def test_a_new_build_of_ulpine_changes_the_cache_key(monkeypatch):
    before = triton.jit(gelu.fn).cache_key
    monkeypatch.setattr(ulpine.triton.gelu, "__annotations__", {"ulpine": "newer"})
    assert triton.jit(gelu.fn).cache_key != before


def test_another_release_is_refused():
    script = "import triton; triton.__version__ = '3.2.0'; import ulpine.triton"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert b"ulpine.triton: got Triton 3.2.0; needs 3.9" in done.stderr
