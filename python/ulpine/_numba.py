"""The functions under `numba.njit`. Their code is linked in, and inlined."""

import functools
import hashlib
import re
from typing import Any

import llvmlite.binding
import numpy as np
from llvmlite import ir
from numba import TypingError, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, overload, register_jitable

from . import _numba_integers, _scalar_functions
from ._core import Error
from ._family import FUNCTIONS, PROMOTED
from ._integers import EXACT_UFUNCS, WIDENING_BOOLS
from ._options import Budget
from ._records import RECORDS

_TYPES = {
    "f32": types.float32,
    "f64": types.float64,
    "i32": types.int32,
    "bool": types.boolean,
}
# The op of each function that has no record. That of relu also gets a zero.
_OPERATORS = {
    "select": "arith.select",
    "maximum": "arith.maximumf",
    "minimum": "arith.minimumf",
    "relu": "arith.maximumf",
}


@functools.cache
def _write_function(
    op: str,
    operands: tuple[str, ...],
    results: tuple[str, ...],
    chosen: int,
    max_ulp: float | None,
) -> tuple[str, str]:
    """Its symbol and its LLVM text."""
    taken, given = (
        ["i1" if t == "bool" else t for t in ts] for ts in (operands, results)
    )
    release = llvmlite.binding.llvm_version_info[0]
    budget = Budget(target="native", max_ulp=max_ulp)
    for vectorises in True, False:
        source = _scalar_functions.wrap_op(op, taken, given, chosen, vectorises)
        text, reason = _scalar_functions.expand(op, source, budget, release)
        if reason:
            raise Error(reason)
        # Numba does not vectorise the wide products that reduce a huge angle, and
        # scalar code should branch round them.
        if not re.search(r"= mul .*i64", text):
            break
    symbol = f"ulpine_{hashlib.sha256(text.encode()).hexdigest()[:16]}"
    return symbol, text.replace(_scalar_functions.UNNAMED, symbol)


def _make_intrinsic(name: str, type: str, max_ulp: float | None) -> Any:
    """It takes a tuple of scalars of any real types, and gives a tuple."""
    family, record = FUNCTIONS[name], RECORDS.get(name)
    op = record.op if record else _OPERATORS[name]
    operands = tuple(family.find_types(type)) * (2 if name == "relu" else 1)
    result = "bool" if record and record.results == "b" else type
    results = (result,) * family.num_outputs

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        given = cgutils.unpack_tuple(builder, arguments[0])
        values = [
            context.cast(builder, value, own, _TYPES[wanted])
            for value, own, wanted in zip(
                given, signature.args[0], operands, strict=False
            )
        ]
        if name == "relu":
            values.append(context.get_constant(_TYPES[type], 0))
        returned = context.get_value_type(_TYPES[result])
        kind = ir.FunctionType(returned, [value.type for value in values])
        calls = []
        for chosen in range(len(results)):
            symbol, text = _write_function(op, operands, results, chosen, max_ulp)
            library = context.codegen().create_library(symbol)
            library.add_llvm_module(_parse(text, builder.module))
            context.add_linking_libs([library])
            callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
            calls.append(builder.call(callee, values))
        return context.make_tuple(builder, signature.return_type, calls)

    def apply(typing: Any, scalars: Any) -> Any:
        return types.UniTuple(_TYPES[result], len(results))(scalars), emit

    return intrinsic(apply), np.dtype(str(_TYPES[result])).type


def _parse(text: str, model: Any) -> Any:
    module = llvmlite.binding.parse_assembly(text)
    module.triple, module.data_layout = model.triple, model.data_layout
    return module


@register_jitable
def _check_exponent(n):  # type: ignore[no-untyped-def]
    if not -(2**31) <= n < 2**31:
        raise OverflowError("n must fit in an int32")
    return n


def _promote(name: str, given: tuple[Any, ...]) -> np.dtype[Any]:
    """As NumPy would, but Numba has no 16-bit floats."""
    family = FUNCTIONS[name]
    if len(given) != len(family.types):
        raise TypingError(f"ulpine.{name} takes {len(family.types)} operands")
    dtypes = []
    for operand, wanted in zip(given, family.types, strict=True):
        element = operand.dtype if isinstance(operand, types.Array) else operand
        allowed = {"bool": types.Boolean, "i32": types.Integer}.get(
            wanted, (types.Boolean, types.Integer, types.Float)
        )
        if not isinstance(element, allowed):
            raise TypingError(f"ulpine.{name} takes no {element} there")
        if wanted == PROMOTED:
            dtypes.append(np.dtype(str(types.unliteral(element))))
    dtype = np.result_type(*dtypes)
    if name in EXACT_UFUNCS and dtype.kind != "f":
        is_widened = dtype.kind == "b" and name in WIDENING_BOOLS
        return np.dtype(np.int8) if is_widened else dtype
    return np.result_type(np.float32, *dtypes)


def _implement(name: str, max_ulp: float | None, given: tuple[Any, ...]) -> Any:
    """Numba compiles only source that has a fixed number of names."""
    family = FUNCTIONS[name]
    promoted = _promote(name, given)
    if promoted.kind == "f":
        apply, dtype = _make_intrinsic(name, f"f{8 * promoted.itemsize}", max_ulp)
    else:
        apply, dtype = _numba_integers.make_intrinsic(name, promoted), promoted.type
    arrays = [i for i, x in enumerate(given) if isinstance(x, types.Array)]
    operands = [f"a{i}[at]" if i in arrays else f"xs[{i}]" for i in range(len(given))]
    checked = [
        f"check({x})" if type == "i32" else x
        for x, type in zip(operands, family.types, strict=True)
    ]
    call = f"apply(({', '.join(checked)},))"
    outputs = [f"y{i}" for i in range(family.num_outputs)]
    lines = [f"{', '.join(outputs)}, = {call}"]
    if arrays:
        shapes = ", ".join(f"xs[{i}].shape" for i in arrays)
        lines = [
            f"shape = np.broadcast_shapes({shapes})",
            *(f"a{i} = np.broadcast_to(xs[{i}], shape)" for i in arrays),
            *(f"{y} = np.empty(shape, dtype)" for y in outputs),
            "for at in np.ndindex(shape):",
            f"    {', '.join(y + '[at]' for y in outputs)}, = {call}",
        ]
    body = "".join(f"    {line}\n" for line in [*lines, f"return {', '.join(outputs)}"])
    scope = {"np": np, "apply": apply, "check": _check_exponent, "dtype": dtype}
    scope["__name__"] = __name__
    exec(f"def {name}(*xs):\n{body}", scope)
    return scope[name]


@functools.cache
def find_type(name: str, max_ulp: float | None) -> Any:
    def stand_in(*xs: object) -> None: ...

    stand_in.__name__ = stand_in.__qualname__ = name
    register = overload(stand_in, jit_options={"forceinline": True}, strict=False)
    register(lambda *xs: _implement(name, max_ulp, xs))
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(stand_in)
