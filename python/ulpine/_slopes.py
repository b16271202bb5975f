"""The chain rule for one step of a formula."""

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._core import Error
from ._expr import Expr, Operand, call, cast
from ._records import RECORDS

# What a record's derivatives may name.
_VOCABULARY = {
    "__builtins__": {},
    "where": functools.partial(call, "select"),
    "pi": math.pi,
    "ln2": math.log(2),
    "ln10": math.log(10),
} | {name: functools.partial(call, name) for name in RECORDS}


class Seed(NamedTuple):
    """A gradient or a tangent. Where `mask` is false it is 0, whatever `value` is.

    So a NaN in a branch that was not chosen reaches nothing.
    """

    value: Expr
    mask: Expr | None = None

    def times(self, factor: Operand) -> "Seed":
        return self._replace(value=self.value * factor)

    def only_where(self, condition: Expr) -> "Seed":
        return self._replace(
            mask=condition if self.mask is None else self.mask & condition
        )

    def halved_where(self, condition: Expr) -> "Seed":
        return self.times(call("select", condition, 0.5, 1))

    def unmasked(self) -> Expr:
        if self.mask is None:
            return self.value
        return call("select", self.mask, self.value, 0)

    def plus(self, other: "Seed") -> "Seed":
        if self.mask is other.mask:
            return self._replace(value=self.value + other.value)
        total = self.unmasked() + other.unmasked()
        if self.mask is None or other.mask is None:
            return Seed(total)
        return Seed(total, self.mask | other.mask)


def in_type_of(model: Expr, value: Operand) -> Expr:
    type = model.value.type
    assert type is not None, "a value that depends on an input has a type"
    if isinstance(value, Expr) and value.value.type == type:
        return value
    return cast(value, type)


class Slope(NamedTuple):
    """That of one result of a step, along one of its operands."""

    op: str
    operands: Sequence[Any]
    place: int  # Of the operand.
    nth: int  # Of the result.
    result: Expr
    # For each operand, whether it follows from Python numbers alone.
    is_number: Sequence[bool]

    @property
    def typed_operands(self) -> list[Expr]:
        return [in_type_of(self.result, operand) for operand in self.operands]

    def scale(self, seed: Seed) -> Seed | None:
        """The product, in either mode of differentiation. None stands for zero."""
        if self.op in RECORDS:
            return self._through_function(seed)
        return self._through_operator(seed)

    def _through_function(self, seed: Seed) -> Seed | None:
        index = self.nth + self.place
        text = RECORDS[self.op].derivatives[index]
        if not text:
            raise Error(
                f"backward: got {self.op}; needs a function that has a derivative"
            )
        if text in ("0", "1"):
            return seed if text == "1" else None
        names = dict(zip("xyzw", self.typed_operands, strict=False))
        return seed.times(eval(text, _VOCABULARY, names))

    def _through_operator(self, seed: Seed) -> Seed:
        # For a select, the other is its condition.
        own = self.operands[self.place]
        other = self.operands[-1 if self.place == 0 else 0]
        match self.op, self.place:
            case ("add" | "cast", _) | ("sub", 0):
                return seed
            case ("neg", _) | ("sub", 1):
                return seed._replace(value=-seed.value)
            case "mul", _:
                return seed.times(other)
            case "div", 0:
                return seed._replace(value=seed.value / other)
            case "div", 1:
                return seed.times(-(self.result / own))
            case "select", _:
                chosen = other if isinstance(other, Expr) else call("ne", other, 0)
                return seed.only_where(chosen if self.place == 1 else ~chosen)
            case "max" | "min", _:
                loses = own < other if self.op == "max" else own > other
                if not isinstance(other, Expr):
                    return seed.only_where(~(loses | (own == other)))
                return seed.halved_where(own == other).only_where(~loses)
        raise Error(f"backward: got {self.op}; needs an op that has a derivative")
