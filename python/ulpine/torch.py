"""Ulpine's functions and kernels as PyTorch ops, with fused gradients.

Each function, such as `ulpine.torch.gelu`, takes tensors and numbers, and
`max_ulp`. `op` makes one of a kernel.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import torch
from torch.library import CustomOpDef  # type: ignore[attr-defined]

from . import _core, _torch_launch
from ._family import FUNCTIONS, Family
from ._kernel import Kernel

_ops: dict[str, Op] = {}


def _unpack(results: list[Any]) -> Any:
    return results[0] if len(results) == 1 else tuple(results)


class Op(CustomOpDef):
    """A custom op whose calls may also have numbers, names and defaults."""

    def __init__(self, name: str, family: Family, kernel: Kernel | None = None) -> None:
        self.family, self.kernel = family, kernel
        self.__name__ = family.name
        operands = "".join(f"Tensor x{i}, " for i in range(len(family.types)))
        results = ", ".join(["Tensor"] * family.num_outputs)
        options = "*, float? max_ulp=None, ScalarType? dtype=None"
        super().__init__(
            "ulpine", name, f"({operands}{options}) -> ({results})", self._run
        )
        self.register_kernel(("cpu", "cuda"), self._run)
        self.register_fake(self._allocate)
        self.register_autograd(self._pull_back, setup_context=self._save)
        self.register_vmap(self._batch)

    def __call__(self, *args: object, **kwargs: Any) -> Any:
        binder = self.family.binder
        max_ulp = None if "max_ulp" in binder.names else kwargs.pop("max_ulp", None)
        # PyTorch passes it on when it calls the op again.
        dtype = None if "dtype" in binder.names else kwargs.pop("dtype", None)
        given = binder.bind(args, kwargs)
        # In f64 a number is exact, and the kernel rounds it once.
        operands = [
            x
            if isinstance(x, torch.Tensor)
            else torch.scalar_tensor(x, dtype=torch.float64, device="cpu")  # type: ignore[arg-type]
            for x in given
        ]
        dtype = dtype or _torch_launch.promote(self.family, given)
        return self._opoverload(*operands, max_ulp=max_ulp, dtype=dtype)

    def __reduce__(self) -> str | tuple[object, ...]:
        return self.__name__ if self.kernel is None else (op, (self.kernel,))

    def _run(self, *operands: Any, max_ulp: Any = None, dtype: Any = None) -> Any:
        arguments = self.family, operands, max_ulp, dtype
        return _unpack(_core.call_in_default_mode(_torch_launch.run, arguments, {}))

    def _allocate(self, *operands: Any, max_ulp: Any = None, dtype: Any = None) -> Any:
        type = _torch_launch.find_type(self.family, operands, dtype)
        return _unpack(_torch_launch.allocate(self.family, operands, type, max_ulp))

    def _save(
        self, ctx: Any, inputs: Any, keyword_only_inputs: Any, output: Any
    ) -> None:
        ctx.save_for_backward(*inputs)
        ctx.set_materialize_grads(False)
        ctx.max_ulp = keyword_only_inputs["max_ulp"]
        dtype = keyword_only_inputs["dtype"]
        ctx.type = _torch_launch.find_type(self.family, inputs, dtype)

    def _pull_back(self, ctx: Any, *seeds: torch.Tensor | None) -> tuple[Any, ...]:
        """Autograd sums each gradient to its operand's shape, and converts it."""
        operands = ctx.saved_tensors
        inputs = tuple(i for i, needs in enumerate(ctx.needs_input_grad) if needs)
        outputs = tuple(
            i for i, g in enumerate(seeds) if g is not None and g.is_floating_point()
        )
        gradients = {}
        if outputs:
            backward = _register(
                self.family.backward(ctx.type, ctx.max_ulp, inputs, outputs)
            )
            found = backward(*(seeds[i] for i in outputs), *operands)
            listed = found if len(inputs) > 1 else [found]
            gradients = dict(zip(inputs, listed, strict=True))
        return tuple(gradients.get(i) for i in range(len(operands)))

    def _batch(self, info: Any, axes: Any, *operands: Any, **options: Any) -> Any:
        pairs = list(zip(operands, axes, strict=True))
        rank = max(x.dim() - (axis is not None) for x, axis in pairs)
        aligned = [
            x
            if axis is None
            else x.movedim(axis, 0)[(slice(None),) + (None,) * (rank + 1 - x.dim())]
            for x, axis in pairs
        ]
        return self._opoverload(*aligned, **options), _unpack(
            [0] * self.family.num_outputs
        )


def _register(family: Family, kernel: Kernel | None = None) -> Op:
    # The compiler's caches on disk know an op by its name alone.
    name = f"kernel_{family.name}_{family.digest}"
    if name not in _ops:
        _ops[name] = Op(name, family, kernel)
    return _ops[name]


def op(kernel: Kernel) -> Op:
    """A differentiable op that computes what `kernel` does.

    Its type and its target follow the tensors of each call, which broadcast.
    """
    return _register(Family.of_kernel(kernel), kernel)


globals().update({name: Op(name, family) for name, family in FUNCTIONS.items()})
globals()["where"] = globals()["select"]

if TYPE_CHECKING:

    def __getattr__(name: str) -> Op: ...
