"""The types of a call, by PyTorch's rules of promotion and autocast."""

import functools
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
import torch

from . import _core
from ._core import Error
from ._family import HALVES, Family
from ._instance import Instance
from ._integers import LARGEST_EXACT
from ._records import FLOATS
from ._torch_launch import DTYPES, TYPES, is_number

_OPERANDS = (
    torch.Tensor,
    float,
    int,
    Real,
    np.generic,
    torch.SymInt,
    torch.SymFloat,
    torch.SymBool,
)
_NARROW_INTEGERS = (torch.int8, torch.uint8, torch.int16)
# CUDA's autocast runs these in f32. PyTorch spells the last two with `pow`.
_WIDENED = {"acos", "asin", "cosh", "sinh", "tan", "erfinv", "rsqrt", "softplus"} | {
    *("exp", "expm1", "log", "log2", "log10", "log1p", "pow", "fpowi", "exp10")
}
_ON_INTEGERS: dict[str, Callable[..., torch.Tensor]] = {
    "roundeven": torch.round,
    "select": torch.where,
    "fma": lambda x, y, z: x * y + z,
}


def check_operands(family: Family, operands: Sequence[object]) -> None:
    for x, name in zip(operands, family.binder.names, strict=True):
        if not isinstance(x, _OPERANDS):
            got = f"got {type(x).__name__} for '{name}'"
            raise TypeError(f"{family.name}: {got}; needs a tensor or a real number")


def is_integer(x: Any) -> bool:
    if isinstance(x, torch.Tensor):
        return not (x.is_floating_point() or x.is_complex())
    return isinstance(x, (int, Integral, torch.SymInt))


def _is_large(x: Any) -> bool:
    if isinstance(x, torch.Tensor):
        return x.dtype.itemsize > 2
    return bool(abs(x) > LARGEST_EXACT)


def keeps_integers(family: Family, operands: Sequence[object]) -> bool:
    integers = [i for i, x in enumerate(operands) if is_integer(x)]
    if not integers:
        return False
    # A function does not ask, and a question about a number is a guard.
    large = (
        [] if family.is_function else [i for i in integers if _is_large(operands[i])]
    )
    return family.keeps_integers(integers, large)


def _beside(name: str, tensors: Sequence[torch.Tensor], x: Any) -> Any:
    """A tensor of a number, which PyTorch would wrap round if it were too large."""
    if isinstance(x, torch.Tensor):
        return x
    dtypes = [t.dtype for t in [t for t in tensors if t.dim() > 0] or tensors]
    dtype = functools.reduce(torch.promote_types, dtypes, torch.bool)
    if dtype == torch.bool:
        dtype = torch.bool if isinstance(x, bool) else torch.int64
    elif not torch.iinfo(dtype).min <= x <= torch.iinfo(dtype).max:
        raise Error(f"{name}: got {x} beside {dtype}; needs a type that holds it")
    return torch.full((), x, dtype=dtype, device=tensors[0].device if tensors else None)


def compute_in_integers(name: str, operands: Sequence[Any]) -> torch.Tensor:
    """PyTorch's own op is exact, but few take a number for any operand."""
    tensors = [x for x in operands if isinstance(x, torch.Tensor)]
    if name not in ("select", "pow") or not tensors:
        operands = [_beside(name, tensors, x) for x in operands]
    return (_ON_INTEGERS.get(name) or getattr(torch, name))(*operands)


def promote(family: Family, operands: Sequence[object]) -> torch.dtype:
    """A tensor with no axes counts only if no other is a float."""
    if not family.promoted:
        return DTYPES[family.own_type]
    promoted = [operands[i] for i in family.promoted]
    floats = [
        x for x in promoted if isinstance(x, torch.Tensor) and x.is_floating_point()
    ]
    dtypes = [x.dtype for x in [x for x in floats if x.dim() > 0] or floats]
    if not dtypes:
        return torch.get_default_dtype()
    return functools.reduce(torch.promote_types, dtypes)


def heeds_autocast(family: Family) -> bool:
    """The CPU's autocast touches none of these ops."""
    return bool(family.promoted and family.ops & (_WIDENED | {"atan2"}))


def autocast(
    family: Family, operands: Sequence[torch.Tensor], dtype: torch.dtype | None
) -> torch.dtype:
    """If one step of a formula would run in f32, the whole of it does."""
    dtype = dtype or promote(family, operands)
    # `atan2` runs in the widest type, even that of a tensor with no axes.
    widens = family.ops & _WIDENED or any(
        operands[i].is_cuda and operands[i].dtype == torch.float32
        for i in family.promoted
    )
    return torch.float32 if widens and TYPES.get(dtype) in HALVES else dtype


def _converts(x: torch.Tensor, type: str) -> bool:
    """The engine checks a number's value."""
    if type in FLOATS or is_number(x):
        return not x.is_complex()
    return x.dtype in (DTYPES[type], *(_NARROW_INTEGERS if type == "i32" else ()))


def _is_exactly(x: torch.Tensor, type: str) -> bool:
    return is_number(x) and _core.round_to(x.item(), type) == x.item()


def find_instance(
    family: Family,
    operands: Sequence[torch.Tensor],
    max_ulp: float | None = None,
    dtype: torch.dtype | None = None,
    numbers: Sequence[int] = (),
    *,
    has_values: bool = False,
) -> Instance:
    dtype = dtype or promote(family, operands)
    type = TYPES.get(dtype, "")
    if type not in FLOATS:
        raise Error(f"{family.name}: got {dtype}; needs f16, bf16, f32 or f64")
    names, types = family.binder.names, family.find_types(type)
    for x, name, own in zip(operands, names, types, strict=True):
        if not _converts(x, own):
            needs = "f16, bf16, f32 or f64" if own in FLOATS else own
            raise Error(f"{family.name}: got {x.dtype} for '{name}'; needs {needs}")
    unrounded = []
    if family.find_finer_type(type) and not family.rounds_numbers:
        unrounded = [
            i
            for i in family.promoted
            if operands[i].dtype != dtype
            and not (has_values and _is_exactly(operands[i], type))
        ]
    return family.instance(type, max_ulp, unrounded, numbers)
