"""Conversions of the f8, f6 and f4 types, against ml_dtypes."""

import ctypes
import functools
import subprocess
import tempfile

import interpreters
import ml_dtypes
import numpy as np
import pytest
from comparing import launch
from interpreters.floats import bits, round_to_odd
from support import BYTES, FLOATS, assert_same_bits

import ulpine

NARROW = BYTES | {
    "f6E2M3FN": ml_dtypes.float6_e2m3fn,
    "f6E3M2FN": ml_dtypes.float6_e3m2fn,
    "f4E2M1FN": ml_dtypes.float4_e2m1fn,
}
DTYPES = FLOATS | NARROW
NATIVE = {
    "gfx942": ["f8E4M3FNUZ", "f8E5M2FNUZ"],
    **dict.fromkeys(["gfx950", "gfx1201", "sm_90"], ["f8E4M3FN", "f8E5M2"]),
}


@pytest.fixture(autouse=True)
def quiet_numpy():
    with np.errstate(all="ignore"):
        yield


def width_of(type):
    return ml_dtypes.finfo(DTYPES[type]).bits


def loop(name, source, result, op):
    """Each element takes whole bytes in memory."""
    given, made = (f"i{max(width_of(type), 8)}" for type in (source, result))

    def resize(op, value, old, new):
        return f"arith.{op if old != new else 'bitcast'} {value} : {old} to {new}"

    return f"""func.func @{name}(%in: !llvm.ptr, %out: !llvm.ptr, %count: i64) {{
        %zero = arith.constant 0 : i64
        %one = arith.constant 1 : i64
        scf.for %i = %zero to %count step %one : i64 {{
            %p = llvm.getelementptr %in[%i] : (!llvm.ptr, i64) -> !llvm.ptr, {given}
            %q = llvm.getelementptr %out[%i] : (!llvm.ptr, i64) -> !llvm.ptr, {made}
            %a = llvm.load %p : !llvm.ptr -> {given}
            %b = {resize("trunci", "%a", given, f"i{width_of(source)}")}
            %x = arith.bitcast %b : i{width_of(source)} to {source}
            %y = {op}
            %c = arith.bitcast %y : {result} to i{width_of(result)}
            %d = {resize("extui", "%c", f"i{width_of(result)}", made)}
            llvm.store %d, %q : {made}, !llvm.ptr
        }}
        return
    }}\n"""


def conversions(type):
    return "".join(
        loop(f"from_{wide}", wide, type, f"arith.truncf %x : {wide} to {type}")
        + loop(f"to_{wide}", type, wide, f"arith.extf %x : {type} to {wide}")
        for wide in FLOATS
    )


@functools.cache
def library_of(type):
    functions = [
        loop(f"do_{name}", type, type, f"math.{name} %x : {type}")
        for name in ("exp", "tanh")
    ]
    with tempfile.NamedTemporaryFile(suffix=".o") as file:
        file.write(ulpine.expand(conversions(type) + "".join(functions), emit="obj"))
        file.flush()
        with tempfile.NamedTemporaryFile(suffix=".so") as shared:
            subprocess.run(["cc", "-shared", file.name, "-o", shared.name], check=True)
            return ctypes.CDLL(shared.name)


def run(type, name, x, result):
    out = np.empty(x.shape, DTYPES[result])
    words = x.ctypes.data, out.ctypes.data, x.size
    library_of(type)[name](*map(ctypes.c_int64, words))
    return out


def every_value(type):
    size = np.dtype(DTYPES[type]).itemsize
    return np.arange(2 ** width_of(type)).astype(f"u{size}").view(DTYPES[type])


def inputs_of(wide):
    """Every bf16, which holds each tie, and in a wider type their neighbours."""
    if wide in ("f16", "bf16"):
        return every_value(wide)
    x = bits(every_value("bf16").astype(FLOATS[wide]))
    return np.concatenate([x - 1, x, x + 1]).view(FLOATS[wide])


def expect(x, type):
    """ml_dtypes, but where docs/contract.md says that Ulpine differs."""
    x = round_to_odd(x) if x.dtype == np.float64 else x.astype("f4")
    if type == "f8E8M0FNU":
        x = np.where((x >= 0) & (x < 1.5 * 2.0**-127), np.float32(2.0**-127), x)
    return np.where(np.isnan(x), np.float32(np.nan), x).astype(NARROW[type])


def assert_same_numbers(got, wanted):
    assert got.dtype == wanted.dtype
    assert_same_bits(got.astype("f4"), wanted.astype("f4"))


@pytest.mark.parametrize("wide", FLOATS)
@pytest.mark.parametrize("type", NARROW)
def test_truncf_and_extf(type, wide):
    x = inputs_of(wide)
    assert_same_numbers(run(type, f"from_{wide}", x, type), expect(x, type))
    x = every_value(type)
    wanted = x.astype("f4").astype(FLOATS[wide])
    assert_same_bits(run(type, f"to_{wide}", x, wide), wanted)


@pytest.mark.everything
@pytest.mark.parametrize("type", NARROW)
def test_truncf_of_every_f32(type):
    chunk = np.arange(2**17, dtype="u4")
    for first in range(0, 2**32, chunk.size):
        x = (chunk + first).view("f4")
        got, wanted = run(type, "from_f32", x, type), expect(x, type)
        if got.tobytes() != wanted.tobytes():
            assert_same_numbers(got, wanted)


@pytest.mark.parametrize("target", ["neoverse-v2", "gfx90a", "sm_80", *NATIVE])
def test_they_compile_without_a_call(target):
    for type in NARROW:
        text = ulpine.expand(conversions(type), target=target, emit="asm")
        assert not any(word in text for word in ("\tcall", "s_swappc", "\tbl\t"))
        is_native = any(name in text for name in ("_fp8", "_bf8", "m3x2", "m2x2"))
        assert is_native == (type in NATIVE.get(target, ())), type


@pytest.mark.parametrize("type", [type for type in NARROW if type not in BYTES])
@pytest.mark.parametrize("name", ["exp", "tanh"])
def test_functions_of_the_smallest_types(type, name):
    x = every_value(type)
    wanted = expect(getattr(np, name)(x.astype("f8")), type)
    assert_same_numbers(run(type, f"do_{name}", x, type), wanted)


@pytest.mark.parametrize("saturate", [False, True])
@pytest.mark.parametrize("type", BYTES)
def test_a_kernel_stores_f8_in_one_pass(type, saturate):
    def gated(gate, up, *, scale):
        return ulpine.silu(gate) * up * scale

    gate = every_value("bf16")
    up = np.resize(every_value(type), gate.size)
    options = {"inputs": ["bf16", type, "f32"], "saturate": saturate}
    got = ulpine.trace(gated, outputs=[type], **options)(gate, up, scale=0.3)
    wide = ulpine.trace(gated)(gate.astype("f4"), up.astype("f4"), scale=0.3)
    largest = float(ml_dtypes.finfo(BYTES[type]).max) if saturate else np.inf
    assert_same_numbers(got, expect(np.clip(wide, -largest, largest), type))


@pytest.mark.parametrize("type", BYTES)
def test_a_named_kernel_rounds_correctly(type):
    x, kernel = every_value(type), ulpine.kernel("tanh", type=type)
    assert_same_numbers(kernel(x), expect(np.tanh(x.astype("f8")), type))
    assert f"x{type}>" in kernel.emit("source")


@pytest.mark.parametrize("saturate", [False, True])
@pytest.mark.parametrize(
    "target, type",
    [(target, type) for target in NATIVE for type in [*NATIVE[target], "f8E3M4"]],
)
def test_interpreted_gpus_give_the_same_bits(target, type, saturate):
    for x, source, result in (
        (inputs_of("f32")[::3], "f32", type),
        (every_value(type), type, "f32"),
    ):
        options = {"type": source, "outputs": [result], "saturate": saturate}
        gpu = ulpine.kernel("copy", target=target, **options)
        (got,) = launch(interpreters.load(target, gpu.emit), gpu, [x.copy()], x.size)
        assert_same_numbers(got, ulpine.kernel("copy", **options)(x))
