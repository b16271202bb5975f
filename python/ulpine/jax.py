"""Ulpine's functions and kernels in JAX, on the CPU, with fused gradients.

Each function, such as `ulpine.jax.gelu`, takes arrays and numbers, and
`max_ulp`. `op` makes one of a kernel.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import jax
import jax.numpy as jnp

from . import _core, _jax_primitive
from ._arrays import dtype_of
from ._conventions import JAX
from ._core import Error
from ._family import Family, list_functions
from ._integers import LARGEST_EXACT
from ._kernel import Kernel
from ._records import FLOATS

_TYPES = {dtype_of(type): type for type in FLOATS}
_ON_INTEGERS: dict[str, Callable[..., jax.Array]] = {
    "roundeven": jnp.round,
    "clamp": jnp.clip,
    "select": jnp.where,
    "relu": jax.nn.relu,
    "fma": lambda x, y, z: jnp.multiply(x, y) + z,
}
_families: dict[str, Family] = {}


def _keeps_integers(family: Family, operands: Sequence[Any]) -> bool:
    dtypes = [jnp.result_type(x) for x in operands]
    integers = [i for i, t in enumerate(dtypes) if not jnp.issubdtype(t, jnp.inexact)]

    def is_large(x: Any, dtype: Any) -> bool:
        if isinstance(x, int):
            return not -LARGEST_EXACT <= x <= LARGEST_EXACT
        # `jit` makes a weak array of a Python number, and hides its value.
        return bool(dtype.itemsize > 2 and not jax.typeof(x).weak_type)

    large = [i for i in integers if is_large(operands[i], dtypes[i])]
    return family.keeps_integers(integers, large)


def _promote(family: Family, operands: Sequence[Any]) -> tuple[str, bool]:
    """The call's type, and whether it is weak."""
    if not family.promoted:
        return family.own_type, False
    reals = [operands[i] for i in family.promoted if not jnp.iscomplexobj(operands[i])]
    dtype, is_weak = jax.dtypes.result_type(*reals or [0.0], return_weak_type_flag=True)
    if not jnp.issubdtype(dtype, jnp.floating):
        return "f64" if dtype.itemsize == 8 else "f32", is_weak
    if dtype not in _TYPES:
        raise Error(f"{family.name}: got {dtype}; needs f16, bf16, f32 or f64")
    return _TYPES[dtype], is_weak


def _find_unrounded(family: Family, operands: Sequence[Any], type: str) -> list[int]:
    def is_finer(x: Any) -> bool:
        if isinstance(x, float | int):
            return _core.round_to(x, type) != x
        return bool(jnp.result_type(x) != dtype_of(type))

    finer_type = family.find_finer_type(type)
    # Without x64, JAX has no number finer than an f32.
    if not finer_type or (type == "f32" and not jax.config.read("jax_enable_x64")):
        return []
    finer = [i for i in family.promoted if is_finer(operands[i])]
    if not family.rounds_numbers:
        return finer
    # JAX takes a Python integer as an exact exponent.
    is_exponent = family.name == "pow" and isinstance(operands[1], int)
    return [1] if is_exponent and 1 in finer else []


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
        fits = dtype == dtype_of(type)
    if not fits:
        needs = "f16, bf16, f32 or f64" if type in FLOATS else type
        raise Error(f"{family.name}: got {dtype} for '{name}'; needs {needs}")
    return jnp.asarray(operand, dtype_of(type))


def _define(family: Family) -> Callable[..., Any]:
    name, names = family.name, family.binder.names

    def function(*args: object, **kwargs: Any) -> Any:
        max_ulp = None if "max_ulp" in names else kwargs.pop("max_ulp", None)
        given = family.binder.bind(args, kwargs)
        if _keeps_integers(family, given):
            return (_ON_INTEGERS.get(name) or getattr(jnp, name))(*given)
        type, is_weak = _promote(family, given)
        instance = family.instance(type, max_ulp, _find_unrounded(family, given, type))
        operands = [
            _convert(family, *each)
            for each in zip(names, given, instance.input_types, strict=True)
        ]
        rank = max(x.ndim for x in operands)
        aligned = [jax.lax.expand_dims(x, range(rank - x.ndim)) for x in operands]
        results = _jax_primitive.bind(instance, aligned, is_weak)
        return results[0] if len(results) == 1 else tuple(results)

    function.__name__ = function.__qualname__ = name
    return function


def op(kernel: Kernel) -> Callable[..., Any]:
    """A differentiable function that computes what `kernel` does.

    Its type follows the arrays of each call, which broadcast.
    """
    family = Family.of_kernel(kernel, JAX)
    return _define(_families.setdefault(family.digest, family))


globals().update({name: _define(each) for name, each in list_functions(JAX).items()})
globals()["where"] = globals()["select"]
_clamp_to_both = globals()["clamp"]


def clamp(x: Any, min: Any = None, max: Any = None, **options: Any) -> Any:
    """`jnp.clip`. A bound may be None."""
    if min is not None and max is not None:
        return _clamp_to_both(x, min, max, **options)
    if min is not None:
        return globals()["maximum"](x, min, **options)
    return jnp.asarray(x) if max is None else globals()["minimum"](x, max, **options)


if TYPE_CHECKING:

    def __getattr__(name: str) -> Callable[..., Any]: ...
