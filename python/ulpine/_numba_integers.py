"""The exact functions on integers under `numba.njit`, with the ufuncs' results."""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ._family import FUNCTIONS, PROMOTED


def _emit(builder: Any, name: str, is_signed: bool, operands: list[Any]) -> Any:
    compare = builder.icmp_signed if is_signed else builder.icmp_unsigned
    x, zero = operands[0], operands[-1].type(0)

    def pick(relation: str, a: Any, b: Any) -> Any:
        return builder.select(compare(relation, a, b), a, b)

    def magnitude(a: Any) -> Any:
        return builder.select(compare("<", a, zero), builder.neg(a), a)

    match name:
        case "ceil" | "floor" | "trunc" | "round" | "roundeven":
            return x
        case "abs":
            return magnitude(x)
        case "relu":
            return pick(">", x, zero)
        case "maximum" | "minimum":
            return pick(">" if name == "maximum" else "<", x, operands[1])
        case "clamp":
            return pick(">", pick("<", x, operands[2]), operands[1])
        case "select":
            return builder.select(*operands)
        case "fma":
            return builder.add(builder.mul(x, operands[1]), operands[2])
        case "fmod":
            # On magnitudes, and never by 0, the division cannot trap.
            y = operands[1]
            divisor = builder.select(compare("==", y, zero), y.type(1), magnitude(y))
            rest = builder.urem(magnitude(x), divisor)
            return builder.select(compare("<", x, zero), builder.neg(rest), rest)
    raise NotImplementedError(name)


def make_intrinsic(name: str, dtype: np.dtype[Any]) -> Any:
    """It takes a tuple of integers that `dtype` holds, and gives a tuple of one."""
    result = numba.from_dtype(dtype)
    wanted = [result if t == PROMOTED else types.boolean for t in FUNCTIONS[name].types]

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        given = cgutils.unpack_tuple(builder, arguments[0])
        operands = [
            context.cast(builder, *each)
            for each in zip(given, signature.args[0], wanted, strict=True)
        ]
        value = _emit(builder, name, dtype.kind == "i", operands)
        return context.make_tuple(builder, signature.return_type, [value])

    def apply(typing: Any, scalars: Any) -> Any:
        return types.UniTuple(result, 1)(scalars), emit

    return intrinsic(apply)
