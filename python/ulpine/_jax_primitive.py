"""One primitive of JAX that runs any instance, and its rule for each transformation.

All operands have one rank. The handler broadcasts their axes of length 1.
"""

import functools
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir

from . import _core
from ._arrays import dtype_of
from ._core import Error
from ._family import digest_of
from ._instance import Derivative, Instance

jax.ffi.register_ffi_target("ulpine", _core.xla_handler(), platform="cpu")

_primitive = Primitive("ulpine")
_primitive.multiple_results = True


def bind(instance: Instance, operands: Sequence[Any], is_weak: bool) -> list[Any]:
    """With `is_weak`, the results give way in a promotion as Python numbers do."""
    # Under `shard_map`, an operand that is the same on each device must be marked
    # as varying. The gradient of that mark sums over the devices.
    axes = [jax.typeof(x).manual_axis_type.varying for x in operands]
    varying = frozenset().union(*axes)
    operands = [
        jax.lax.pcast(x, tuple(sorted(varying - own)), to="varying")
        if varying - own
        else x
        for x, own in zip(operands, axes, strict=True)
    ]
    return list(_primitive.bind(*operands, instance=instance, is_weak=is_weak))


@functools.cache
def _compile(instance: Instance, is_weak: bool) -> Any:
    return jax.jit(lambda *xs: _primitive.bind(*xs, instance=instance, is_weak=is_weak))


def _run(*operands: Any, instance: Instance, is_weak: bool) -> Any:
    with jax.disable_jit(False):
        return _compile(instance, is_weak)(*operands)


def _find_types(*operands: Any, instance: Instance, is_weak: bool) -> list[Any]:
    """Shapes, shardings and varying axes combine as in JAX's own binary ops."""
    types = [*instance.input_types, *instance.output_types]
    if {"f64", "c128"}.intersection(types) and not jax.config.read("jax_enable_x64"):
        raise Error(f"{instance.name}: got a kernel with f64; needs jax_enable_x64")
    floats = [x.update(dtype=jnp.float32, weak_type=False) for x in operands]
    model = functools.reduce(
        lambda x, y: jax.lax.atan2_p.abstract_eval(x, y)[0], floats, floats[0]
    )
    return [
        model.update(dtype=dtype_of(type), weak_type=is_weak and type in ("f32", "f64"))
        for type in instance.output_types
    ]


def _lower(context: Any, *operands: Any, instance: Instance, is_weak: bool) -> Any:
    kernel = instance.kernel()
    digest = digest_of(kernel._blueprint.formula, kernel._blueprint.options)
    _core.offer_to_xla(digest, kernel._program.on_cpu())
    return jax.ffi.ffi_lowering("ulpine")(context, *operands, kernel=digest)


def _batch(operands: Any, axes: Any, *, instance: Instance, is_weak: bool) -> Any:
    aligned = [
        jnp.expand_dims(x, 0) if axis is None else jnp.moveaxis(x, axis, 0)
        for x, axis in zip(operands, axes, strict=True)
    ]
    results = bind(instance, aligned, is_weak)
    return results, [0] * len(results)


def _find_given(seeds: Sequence[Any]) -> dict[int, Any]:
    return {
        i: seed
        for i, seed in enumerate(seeds)
        if not isinstance(seed, ad.Zero) and seed.dtype != jax.dtypes.float0
    }


def _push_forward(
    operands: Any, tangents: Any, *, instance: Instance, is_weak: bool
) -> Any:
    results, seeds = bind(instance, operands, is_weak), _find_given(tangents)
    found = {}
    outputs = [i for i, y in enumerate(results) if jnp.issubdtype(y.dtype, jnp.inexact)]
    if seeds and outputs:
        derivative = instance.derive(True, [*seeds], outputs)
        given = [*seeds.values(), *operands]
        found = dict(zip(outputs, bind(derivative, given, is_weak), strict=True))
    return results, [
        found[i] if i in found else ad.Zero(jax.typeof(y).to_tangent_aval())
        for i, y in enumerate(results)
    ]


def _transpose(
    cotangents: Any, *operands: Any, instance: Instance, is_weak: bool
) -> list[Any]:
    """A derivative's transpose is that of the other mode, so it is one kernel too."""
    unknown = [i for i, x in enumerate(operands) if ad.is_undefined_primal(x)]
    if not isinstance(instance, Derivative):
        raise Error(f"{instance.name}: got a transposition; needs a linear function")
    starts, ends = instance.outputs, instance.inputs
    if instance.is_forward:
        starts, ends = ends, starts
    results, seeds = [None] * len(operands), _find_given(cotangents)
    if not seeds:
        return results
    seeded, wanted = [ends[i] for i in seeds], [starts[i] for i in unknown]
    inputs, outputs = (wanted, seeded) if instance.is_forward else (seeded, wanted)
    transposed = instance.parent.derive(not instance.is_forward, inputs, outputs)
    found = bind(transposed, [*seeds.values(), *operands[len(starts) :]], is_weak)
    for i, whole in zip(unknown, found, strict=True):
        axes = [a for a, n in enumerate(operands[i].aval.shape) if n != whole.shape[a]]
        results[i] = whole.sum(axes, keepdims=True) if axes else whole
    return results


_primitive.def_impl(_run)
_primitive.def_abstract_eval(_find_types)
mlir.register_lowering(_primitive, _lower, platform="cpu")
batching.primitive_batchers[_primitive] = _batch
ad.primitive_jvps[_primitive] = _push_forward
ad.primitive_transposes[_primitive] = _transpose
