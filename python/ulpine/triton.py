"""Ulpine's math in Triton kernels, for AMD and NVIDIA.

`enable` gives it to unchanged kernels. Each function, such as
`ulpine.triton.gelu`, can also be called in a kernel, with or without that.
"""

import functools
from typing import TYPE_CHECKING, Any

import triton

from . import _core
from ._integers import EXACT_FUNCTIONS
from ._records import RECORDS, Record

# It relies on the stages of Triton's compiler, which change between releases.
_SUPPORTED = "3.9"
if not triton.__version__.startswith(f"{_SUPPORTED}."):
    raise ImportError(
        f"ulpine.triton: got Triton {triton.__version__}; needs {_SUPPORTED}"
    )

import triton.language as tl  # noqa: E402

from . import _triton_hook, _triton_inductor  # noqa: E402
from . import _triton_library as _library  # noqa: E402
from ._triton_hook import Setting  # noqa: E402
from ._triton_library import Accuracy  # noqa: E402


def enable(
    max_ulp: float | None = None,
    *,
    reproducible: bool = False,
    require_all: bool = False,
) -> None:
    """From now on, kernels get Ulpine's math, and IEEE division and square root.

    Without `max_ulp`, or with `reproducible`, the bits are the same on all GPUs.
    With `require_all`, math that would stay the vendor's is an error.
    The kernels of `torch.compile` get it too. A hook that is already set goes on
    working.
    """
    if max_ulp is not None and not max_ulp > 0:
        raise _core.Error(f"enable: got {max_ulp!r} for max_ulp; needs more than 0")
    accuracy = Accuracy(None if max_ulp is None else float(max_ulp), reproducible)
    _triton_inductor.switch_to(Setting(accuracy, require_all))


def disable() -> None:
    """From now on, kernels get Triton's own math."""
    _triton_inductor.switch_to(None)


def _unify(record: Record, operands: list[Any], semantic: Any) -> list[Any]:
    """Gives the floats one type by Triton's rules, and all operands one shape."""
    count = record.operands.count("f")
    floats = operands[:count]
    tensors = [x for x in floats if isinstance(x, tl.tensor)]
    dtypes = [x.dtype for x in tensors if x.dtype.is_floating()]
    has_float = dtypes or any(isinstance(x, float) for x in floats)
    is_wide = any(x.dtype.primitive_bitwidth > 16 for x in tensors)
    if record.name in EXACT_FUNCTIONS and is_wide and not has_float:
        raise TypeError(
            f"{record.name}: got only integers, which it would round;"
            " needs floats, so convert them or use Triton's own op"
        )
    dtype = functools.reduce(
        lambda a, b: a
        if a == b
        else semantic.computation_type_impl(a, False, b, False, False),
        dtypes or [tl.float32],
    )
    unified = [
        semantic.cast(x, dtype)
        if isinstance(x, tl.tensor)
        else semantic.scalar_constant(x, dtype)
        for x in floats
    ]
    for exponent in map(semantic.to_tensor, operands[count:]):
        if not exponent.dtype.is_int() or exponent.dtype.int_bitwidth > 32:
            raise TypeError(f"{record.name}: got {exponent.dtype} for n; needs int32")
        unified.append(semantic.cast(exponent, tl.int32))
    widest = functools.reduce(
        lambda a, b: semantic.broadcast_impl_value(a, b)[0], unified
    )
    return [semantic.broadcast_impl_value(x, widest)[0] for x in unified]


def _define(record: Record) -> Any:
    def function(*given: Any, max_ulp: Any = None, _semantic: Any = None) -> Any:
        if len(given) != len(record.operands):
            raise TypeError(
                f"{record.name}: got {len(given)} operands;"
                f" needs {len(record.operands)}"
            )
        *operands, max_ulp = map(tl.core._unwrap_if_constexpr, [*given, max_ulp])
        operands = _unify(record, operands, _semantic)
        setting = _triton_hook.get_setting()
        accuracy = setting.accuracy if setting else Accuracy()
        if max_ulp is not None:
            accuracy = accuracy._replace(max_ulp=max_ulp)
        builder, type = _semantic.builder, operands[0].type
        if record.results == "b":
            type = type.with_element_ty(tl.int1) if type.is_block() else tl.int1
        types = [str(x.dtype.to_ir(builder)) for x in operands]
        result_types = [str(type.scalar.to_ir(builder))] * len(record.results)

        def call(index: int) -> Any:
            options, handles = builder.options, [x.handle for x in operands]
            request = _library.of_op(
                record.op, types, result_types, index, accuracy, options
            )
            symbol = _library.link(request, options)
            handle = builder.create_extern_elementwise(
                "", "", symbol, handles, type.to_ir(builder), True
            )
            return tl.tensor(handle, type)

        results = tuple(map(call, range(len(record.results))))
        return results if len(results) > 1 else results[0]

    function.__name__ = function.__qualname__ = record.name
    function.__doc__ = f"{record.definition}. Call it inside a Triton kernel."
    builtin = tl.core.builtin(function)
    # Triton hashes an aggregate's annotations into the key of each kernel that
    # names it. Of a plain builtin it hashes nothing, and would keep stale code.
    builtin.__triton_aggregate__, builtin.hash_attrs = True, []
    builtin.__annotations__ = {"ulpine": _library.identify_build()}
    return builtin


globals().update({name: _define(record) for name, record in RECORDS.items()})


@triton.jit
def relu(x):  # type: ignore[no-untyped-def]
    """The greater of x and +0. It keeps a NaN."""
    return tl.where(x <= 0, 0, x)


if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
