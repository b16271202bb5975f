"""Ulpine's functions and kernels in JAX, on the CPU, with fused gradients.

Each function, such as `ulpine.jax.gelu`, takes arrays and numbers, and
`max_ulp`. `op` makes one of a kernel.
"""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import jax
import jax.numpy as jnp
from jax.custom_derivatives import SymbolicZero

from . import _core
from ._arrays import dtype_of
from ._core import Error
from ._family import FUNCTIONS, PROMOTED, Family
from ._kernel import Kernel
from ._records import FLOATS

jax.ffi.register_ffi_target("ulpine", _core.xla_handler(), platform="cpu")

_TYPES = {dtype_of(type): type for type in FLOATS}


def _call_kernel(
    family: Family, type: str, max_ulp: float | None, *operands: jax.Array
) -> tuple[jax.Array, ...]:
    """All operands have one rank. The handler broadcasts them."""
    kernel = family.kernel(type, max_ulp)
    types = [own for _, _, own in kernel.parameters]
    if "f64" in types and not jax.config.read("jax_enable_x64"):
        raise Error(f"{family.name}: got a kernel with f64; needs jax_enable_x64")
    digest = f"{family.digest}-{type}-{max_ulp}"
    _core.offer_to_xla(digest, kernel._program.on_cpu())
    shape = jnp.broadcast_shapes(*(x.shape for x in operands))
    results = [jax.ShapeDtypeStruct(shape, dtype_of(t)) for t in types[len(operands) :]]
    call = jax.ffi.ffi_call("ulpine", results, vmap_method="expand_dims")
    return tuple(call(*operands, kernel=digest))


@functools.cache
def _specialize(family: Family, type: str, max_ulp: float | None) -> Any:
    function = jax.custom_vjp(lambda *xs: _call_kernel(family, type, max_ulp, *xs))

    def forward(*primals: Any) -> Any:
        operands = [primal.value for primal in primals]
        # The keys say which operands vary. As structure, they stay static.
        varying = {i: None for i, primal in enumerate(primals) if primal.perturbed}
        return function(*operands), (operands, varying)

    def backward(saved: Any, seeds: Any) -> tuple[jax.Array | None, ...]:
        operands, varying = saved
        inputs = tuple(i for i in varying if operands[i].dtype in _TYPES)
        outputs = tuple(
            i
            for i, seed in enumerate(seeds)
            if not isinstance(seed, SymbolicZero) and seed.dtype in _TYPES
        )
        gradients: list[jax.Array | None] = [None] * len(operands)
        if inputs and outputs:
            pull_back = family.backward(type, max_ulp, inputs, outputs)
            given = [seeds[i] for i in outputs] + operands
            found = _specialize(pull_back, type, None)(*given)
            for i, gradient in zip(inputs, found, strict=True):
                axes = [
                    a for a, n in enumerate(operands[i].shape) if n != gradient.shape[a]
                ]
                gradients[i] = gradient.sum(axes, keepdims=True) if axes else gradient
        return tuple(gradients)

    function.defvjp(forward, backward, symbolic_zeros=True)
    return jax.jit(function)


def _convert(family: Family, name: str, operand: Any, type: str) -> jax.Array:
    dtype = jnp.result_type(operand)
    if type in FLOATS:
        fits = not jnp.issubdtype(dtype, jnp.complexfloating)
        if isinstance(operand, float | int):
            operand = _core.round_to(operand, type)
    elif type == "i32":
        is_narrow = isinstance(operand, int) or dtype.itemsize < 4 or dtype == "int32"
        fits = jnp.issubdtype(dtype, jnp.integer) and is_narrow
    else:
        fits = dtype == "bool"
    if not fits:
        needs = "f16, bf16, f32 or f64" if type in FLOATS else type
        raise Error(f"{family.name}: got {dtype} for '{name}'; needs {needs}")
    return jnp.asarray(operand, dtype_of(type))


def _promote(family: Family, operands: Sequence[Any]) -> str:
    floats = [
        x
        for x, type in zip(operands, family.types, strict=True)
        if type == PROMOTED and not jnp.iscomplexobj(x)
    ]
    if PROMOTED not in family.types:
        return family.own_type
    dtype = jnp.result_type(*floats, float)
    if dtype not in _TYPES:
        raise Error(f"{family.name}: got {dtype}; needs f16, bf16, f32 or f64")
    return _TYPES[dtype]


def _define(family: Family) -> Callable[..., Any]:
    names = family.binder.names

    def function(*args: object, **kwargs: Any) -> Any:
        max_ulp = None if "max_ulp" in names else kwargs.pop("max_ulp", None)
        given = family.binder.bind(args, kwargs)
        type = _promote(family, given)
        operands = [
            _convert(family, *each)
            for each in zip(names, given, family.find_types(type), strict=True)
        ]
        rank = max(x.ndim for x in operands)
        aligned = (jax.lax.expand_dims(x, range(rank - x.ndim)) for x in operands)
        results = _specialize(family, type, max_ulp)(*aligned)
        return results[0] if len(results) == 1 else results

    function.__name__ = function.__qualname__ = family.name
    return function


def op(kernel: Kernel) -> Callable[..., Any]:
    """A differentiable function that computes what `kernel` does.

    Its type follows the arrays of each call, which broadcast.
    """
    return _define(Family.of_kernel(kernel))


globals().update({name: _define(family) for name, family in FUNCTIONS.items()})
globals()["where"] = globals()["select"]

if TYPE_CHECKING:

    def __getattr__(name: str) -> Callable[..., Any]: ...
