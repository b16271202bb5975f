"""Ulpine's functions and kernels as PyTorch ops, with fused gradients.

Each function, such as `ulpine.torch.gelu`, takes tensors and numbers, and
`max_ulp`. `op` makes one of a kernel.
"""

from __future__ import annotations

import functools
import json
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import torch
from torch.library import CustomOpDef  # type: ignore[attr-defined]

from . import _core, _torch_autograd, _torch_launch, _torch_types
from ._conventions import TORCH
from ._family import Family, list_functions
from ._instance import Instance
from ._kernel import Kernel
from ._torch_autograd import Tensors

_ops: dict[str, Op] = {}


class _Registered(CustomOpDef):
    """An op that runs an instance. A subclass says which, and in what form."""

    def __init__(self, name: str, schema: str) -> None:
        super().__init__("ulpine", name, schema, self._run)
        self.register_kernel(("cpu", "cuda"), self._run)
        self.register_fake(self._allocate)
        self.register_vmap(self._batch)
        for key in "AutogradCPU", "AutogradCUDA", "AutogradMeta":
            self._lib.impl(name, self._track, key, with_keyset=True)

    def _find_instance(self, operands: Tensors, **options: Any) -> Instance:
        raise NotImplementedError

    def _name_root(self, **options: Any) -> str:
        """The op whose family has the instance."""
        raise NotImplementedError

    def _list_operands(self, arguments: Sequence[Any]) -> Sequence[Any]:
        return arguments

    def _form_arguments(self, operands: Tensors) -> Sequence[Any]:
        return operands

    def _form_result(self, results: Sequence[Any]) -> Any:
        return results[0] if len(results) == 1 else tuple(results)

    def _run(self, *arguments: Any, **options: Any) -> Any:
        def run(operands: Tensors) -> Tensors:
            instance = self._find_instance(operands, **options, has_values=True)
            return _torch_launch.run(instance, operands)

        operands = self._list_operands(arguments)
        return self._form_result(_core.call_in_default_mode(run, (operands,), {}))

    def _allocate(self, *arguments: Any, **options: Any) -> Any:
        operands = self._list_operands(arguments)
        instance = self._find_instance(operands, **options)
        return self._form_result(_torch_launch.allocate(instance, operands))

    def _track(self, keys: Any, *arguments: Any, **options: Any) -> Any:
        def redispatch(operands: Tensors) -> Tensors:
            with torch._C._AutoDispatchBelowAutograd():
                results: torch.Tensor | Tensors = self._opoverload.redispatch(
                    keys & torch._C._after_autograd_keyset,
                    *self._form_arguments(operands),
                    **options,
                )
            return [results] if isinstance(results, torch.Tensor) else results

        def run(derivative: Instance, operands: Tensors) -> Tensors:
            path = json.dumps([self._name_root(**options), *derivative.path])
            results: Tensors = _derivative(list(operands), path=path)
            return results

        find_instance = functools.partial(self._find_instance, **options)
        call = _torch_autograd.Call(redispatch, find_instance, run)
        operands = self._list_operands(arguments)
        return self._form_result(_torch_autograd.apply(call, operands))

    def _batch(self, info: Any, axes: Any, *arguments: Any, **options: Any) -> Any:
        operands, axes = self._list_operands(arguments), self._list_operands(axes)
        pairs = list(zip(operands, axes, strict=True))
        rank = max(x.dim() - (axis is not None) for x, axis in pairs)
        aligned = [
            x
            if axis is None
            else x.movedim(axis, 0)[(slice(None),) + (None,) * (rank + 1 - x.dim())]
            for x, axis in pairs
        ]
        return self._opoverload(*self._form_arguments(aligned), **options), 0


def _write_schema(operands: int, options: str, results: int) -> str:
    listed = "".join(f"Tensor x{i}, " for i in range(operands))
    return f"({listed}*, {options}) -> ({', '.join(['Tensor'] * results)})"


class _Derivative(_Registered):
    """Its path says how to derive the instance from an op of the user's."""

    def _find_instance(self, operands: Tensors, **options: Any) -> Instance:
        return _follow(options["path"])

    def _name_root(self, **options: Any) -> str:
        return str(json.loads(options["path"])[0])


@functools.cache
def _define_derivative(operands: int, results: int) -> _Derivative:
    schema = _write_schema(operands, "str path", results)
    return _Derivative(f"derivative_{operands}_{results}", schema)


class _AnyDerivative(_Derivative):
    """One op for all, which exists from the start.

    A graph from a compiler's cache on disk calls derivatives that this process has
    never traced.
    """

    def __init__(self) -> None:
        super().__init__("derivative", "(Tensor[] operands, *, str path) -> Tensor[]")
        self._lib.impl("derivative", self._call_without_lists, "Batched")

    def _call_without_lists(self, operands: Tensors, *, path: str) -> Tensors:
        """For the older `vmap` behind `is_grads_batched`, which takes no list."""
        count = len(_follow(path).output_types)
        results = _define_derivative(len(operands), count)(*operands, path=path)
        return [results] if count == 1 else list(results)

    def _list_operands(self, arguments: Sequence[Any]) -> Sequence[Any]:
        return list(arguments[0])

    def _form_arguments(self, operands: Tensors) -> Sequence[Any]:
        return [list(operands)]

    def _form_result(self, results: Sequence[Any]) -> Any:
        return list(results)


@functools.cache
def _follow(path: str) -> Instance:
    name, call, *derivations = json.loads(path)
    if name not in _ops:
        needs = "needs that op, so call ulpine.torch.op on its kernel first"
        raise _core.Error(f"derivative: got one of {name}; {needs}")
    instance = _ops[name].family.instance(*call)
    for derivation in derivations:
        instance = instance.derive(*derivation)
    return instance


class Op(_Registered):
    """A custom op whose calls may also have numbers, names and defaults."""

    def __init__(self, name: str, family: Family, kernel: Kernel | None = None) -> None:
        self.family, self.kernel = family, kernel
        self.__name__ = family.name
        options = "float? max_ulp=None, ScalarType? dtype=None, int[] numbers=[]"
        schema = _write_schema(len(family.types), options, family.num_outputs)
        super().__init__(name, schema)
        if _torch_types.heeds_autocast(family):
            self._lib.impl(name, self._autocast, "AutocastCUDA")
        _ops[name] = self

    def __call__(self, *args: object, **kwargs: Any) -> Any:
        binder = self.family.binder
        max_ulp = None if "max_ulp" in binder.names else kwargs.pop("max_ulp", None)
        # PyTorch passes these on when it calls the op again.
        dtype = None if "dtype" in binder.names else kwargs.pop("dtype", None)
        numbers = [] if "numbers" in binder.names else kwargs.pop("numbers", [])
        given = binder.bind(args, kwargs)
        if any(isinstance(x, torch.fx.Proxy) for x in given):
            # Its type is not known yet, so the graph records this very call.
            options = {} if max_ulp is None else {"max_ulp": max_ulp}
            return torch.overrides.handle_torch_function(self, given, *given, **options)
        _torch_types.check_operands(self.family, given)
        if dtype is None and _torch_types.keeps_integers(self.family, given):
            return _torch_types.compute_in_integers(self.family.name, given)
        numbers = numbers or [
            i for i, x in enumerate(given) if not isinstance(x, torch.Tensor)
        ]
        # In f64 a number is exact, and the kernel rounds it once.
        operands = [
            x
            if isinstance(x, torch.Tensor)
            else torch.scalar_tensor(x, dtype=torch.float64, device="cpu")  # type: ignore[arg-type]
            for x in given
        ]
        dtype = dtype or _torch_types.promote(self.family, given)
        return self._opoverload(
            *operands, max_ulp=max_ulp, dtype=dtype, numbers=numbers
        )

    def __reduce__(self) -> str | tuple[object, ...]:
        return self.__name__ if self.kernel is None else (op, (self.kernel,))

    def _find_instance(self, operands: Tensors, **options: Any) -> Instance:
        return _torch_types.find_instance(self.family, operands, **options)

    def _name_root(self, **options: Any) -> str:
        return self._name

    def _autocast(self, *operands: Any, dtype: Any = None, **options: Any) -> Any:
        dtype = _torch_types.autocast(self.family, operands, dtype)
        keys = torch._C.DispatchKeySet(torch._C.DispatchKey.AutocastCUDA)
        with torch._C._ExcludeDispatchKeyGuard(keys):
            return self._opoverload(*operands, dtype=dtype, **options)


class _Clamp(Op):
    """As in `torch.clamp`, a bound may be left out."""

    def __call__(  # type: ignore[override]
        self, x: Any, min: Any = None, max: Any = None, **options: Any
    ) -> Any:
        if min is None and max is None:
            raise TypeError("clamp: got no bound; needs min, max or both")
        if min is None or max is None:
            bound, extremum = (min, "maximum") if max is None else (max, "minimum")
            # Only a gradient's tie with a number tells them apart.
            if isinstance(bound, torch.Tensor) or _torch_types.is_integer(x):
                return _ops[extremum](x, bound, **options)
            min, max = (min, math.inf) if max is None else (-math.inf, max)
        return super().__call__(x, min, max, **options)


def op(kernel: Kernel) -> Op:
    """A differentiable op that computes what `kernel` does.

    Its type and its target follow the tensors of each call, which broadcast.
    """
    family = Family.of_kernel(kernel, TORCH)
    # The compiler's caches on disk know an op by its name alone.
    name = f"kernel_{family.name}_{family.digest}"
    return _ops.get(name) or Op(name, family, kernel)


_derivative = _AnyDerivative()
globals().update(
    {
        name: (_Clamp if name == "clamp" else Op)(name, each)
        for name, each in list_functions(TORCH).items()
    }
)
globals()["where"] = globals()["select"]

if TYPE_CHECKING:

    def __getattr__(name: str) -> Op: ...
