"""A fused activation and its fused gradient, in JAX on the CPU."""

import jax
import jax.numpy as jnp

import ulpine


@ulpine.jax.op
@ulpine.trace
def capped_swiglu(gate, up, *, cap=3.0):
    return ulpine.silu(gate) * (cap * ulpine.tanh(up / cap))


def loss(gate, up):
    return ulpine.jax.gelu(capped_swiglu(gate, up)).sum()


with jax.default_device(jax.devices("cpu")[0]):
    x = jnp.linspace(-4, 4, 8).reshape(2, 4)
    print(jax.jit(jax.vmap(jax.grad(loss)))(x, x))
