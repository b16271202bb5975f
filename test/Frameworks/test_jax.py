"""Ulpine inside the real JAX, on the CPU."""

import runpy

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from inputs import random_values, special_values
from jax.test_util import check_grads
from support import FLOATS, assert_same_bits

import ulpine
from ulpine._records import BYTES, COMPLEX

ops = ulpine.jax


@ulpine.trace(rows=["bias"])
def fused_kernel(x, bias, *, cap=3.0):
    y = x + bias
    return cap * ulpine.sin(y / cap), ulpine.exp(y) * x, y > 0


fused = ops.op(fused_kernel)


def numbers(*shape, dtype=np.float32):
    return np.random.default_rng(sum(shape)).normal(size=shape).astype(dtype)


@pytest.mark.parametrize("type", FLOATS)
def test_a_function_has_the_contracts_bits(type):
    """The inputs include subnormals, which XLA's threads would flush."""
    dtype, random = np.dtype(FLOATS[type]), np.random.default_rng(0)
    with np.errstate(all="ignore"):
        x = np.concatenate([special_values(dtype), random_values(dtype, 2**17, random)])
    with jax.enable_x64(type == "f64"):
        for function in ops.log, jax.jit(ops.log), jax.vmap(ops.log):
            assert_same_bits(np.asarray(function(x)), ulpine.log(x))
        loose = ulpine.kernel("log", type=type, compute=type, max_ulp=4)
        assert_same_bits(np.asarray(ops.log(x, max_ulp=4)), loose(x))


def test_a_kernel_has_its_own_bits():
    x, bias = numbers(5, 40), numbers(40)
    got = jax.jit(fused)(x, bias=bias, cap=0.7)
    assert_same_bits(tuple(map(np.asarray, got)), fused_kernel(x, bias, cap=0.7))


@pytest.mark.parametrize(
    "x, y",
    [
        (numbers(3, 1), numbers(40)),
        (numbers(3, dtype="f2"), numbers(3, dtype=FLOATS["bf16"])),
        (numbers(3, dtype=FLOATS["bf16"]), 0.5),
        (np.arange(3), 2),
        (numbers(0, 3), numbers(1, 1)),
    ],
)
def test_promotion_and_broadcasting_are_jaxs(x, y):
    got, wanted = ops.hypot(x, y), jnp.hypot(x, y)
    assert (got.dtype, got.shape) == (wanted.dtype, wanted.shape)
    np.testing.assert_allclose(np.float32(got), np.float32(wanted), 0.01)


def test_vmap_of_some_operands():
    x, y = numbers(3, 5), numbers(4, 3)
    got = jax.vmap(ops.hypot, in_axes=(1, None))(x, y)
    assert_same_bits(np.asarray(got), ulpine.hypot(x.T[:, None], y))


def test_grad():
    with jax.enable_x64():
        x, bias = numbers(2, 3, dtype="f8"), numbers(3, dtype="f8")
        check_grads(lambda x, b, c: fused(x, b, cap=c)[:2], (x, bias, 2.0), 2)
        check_grads(jax.jit(jax.vmap(ops.gelu)), (x,), 1, ["rev"])
    assert float(jax.grad(ops.tanh)(20.0)) == pytest.approx(1.7e-17, 0.01, 0)
    assert jax.grad(ops.fpowi)(2.0, 3) == 12


def test_the_backward_pass_is_one_call():
    _, pull_back = jax.vjp(lambda *xs: fused(*xs)[0], numbers(2, 3), numbers(3))
    assert jax.jit(pull_back).lower(numbers(2, 3)).as_text().count("custom_call") == 1


def test_transformations_compose():
    def own(x):
        return jax.checkpoint(lambda x: fused(x, x[0])[1])(x).sum()

    def stock(x):
        return (jnp.exp(x + x[0]) * x).sum()

    def transposed_twice(f):
        return lambda x: jax.linear_transpose(jax.vjp(f, x)[1], 1.0)((x,))[0]

    x = numbers(3)
    for transform in jax.hessian, jax.jacfwd, transposed_twice:
        np.testing.assert_allclose(transform(own)(x), transform(stock)(x), 1e-5)
    with jax.disable_jit():
        np.testing.assert_allclose(own(x), stock(x), 1e-5)


def test_a_function_and_a_kernel_of_one_name_stay_apart():
    """With a budget, one computes in f16 and the other in f32."""
    x = np.arange(0x7C00, dtype=np.uint16).view(np.float16)
    kernel = ulpine.kernel("exp", type="f16", max_ulp=4)
    got = ops.op(ulpine.kernel("exp"))(x, max_ulp=4), ops.exp(x, max_ulp=4)
    assert_same_bits(tuple(map(np.asarray, got)), (kernel(x), ulpine.exp(x, max_ulp=4)))


@pytest.mark.parametrize("type", [*BYTES, *COMPLEX])
def test_results_in_f8_or_complex(type):
    kernel, x = ulpine.trace(lambda x: x * x, outputs=[type]), numbers(9)
    with jax.enable_x64(type == "c128"):
        assert np.asarray(ops.op(kernel)(x)).tobytes() == kernel(x).tobytes()
        with pytest.raises(ulpine.Error, match=f"got {type}; needs f16"):
            jax.jvp(ops.op(kernel), (x,), (x,))


def test_wrong_calls():
    x = numbers(3)
    with pytest.raises(ulpine.Error, match="got complex64 for 'x'; needs f16"):
        ops.exp(x + 1j)
    with pytest.raises(ulpine.Error, match="needs jax_enable_x64"):
        ops.op(ulpine.trace(lambda x: ulpine.cast(x, "f64")))(x)
    foreign = jax.ffi.ffi_call("ulpine", jax.ShapeDtypeStruct(x.shape, x.dtype))
    with pytest.raises(Exception, match="this process has not built the kernel"):
        foreign(x, kernel="0123").block_until_ready()


def test_the_example():
    example = runpy.run_module("in_jax")
    check_grads(example["loss"], (example["x"] / 4,) * 2, 1, ["rev"])
