"""Where a framework would compute in integers, and a kernel would round them."""

from collections.abc import Collection, Sequence

from ._core import Error
from ._formula import Formula
from ._records import RECORDS

# Every integer up to this is an f32.
LARGEST_EXACT = 2**24

# The functions that give integers of integers.
EXACT_FUNCTIONS = frozenset(
    {"abs", "ceil", "floor", "trunc", "round", "roundeven", "clamp", "fmod", "pow"}
    | {"fma", "select", "maximum", "minimum", "relu"}
)
# In NumPy and Numba, `pow` gives floats, so that it takes a negative exponent.
EXACT_UFUNCS = EXACT_FUNCTIONS - {"pow"}
# Those of them that take bools as int8.
WIDENING_BOOLS = frozenset({"fmod", "fma"})
_EXACT_OPS = EXACT_FUNCTIONS | {"add", "sub", "mul", "neg", "max", "min"}
_COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")


def find_groups(formula: Formula) -> list[tuple[int, ...]]:
    """If all the inputs of a group are integers, some step works on integers alone."""
    # For each value, the inputs that must be integers for it to be one.
    sources: list[set[int] | None] = [{i} for i in range(len(formula.inputs))]
    groups = [{i} for i in formula.outputs if isinstance(i, int) and i < len(sources)]
    for step in formula.steps:
        operands = step.operands[step.op == "select" :]
        numbers = [x for x in operands if isinstance(x, float)]
        found = [sources[x] for x in operands if isinstance(x, int)]
        group = None
        if None not in found and all(map(float.is_integer, numbers)):
            group = {i for source in found for i in source or ()}
        # Rounding keeps an integer on its side of a small number.
        is_safe = any(abs(x) < LARGEST_EXACT for x in numbers)
        if group and (step.op in _EXACT_OPS or step.op in _COMPARISONS and not is_safe):
            groups.append(group)
        count = len(RECORDS[step.op].results) if step.op in RECORDS else 1
        sources += [group if step.op in _EXACT_OPS else None] * count
    return sorted({tuple(sorted(group)) for group in groups})


def check(
    op: str,
    names: Sequence[str],
    groups: Sequence[Sequence[int]],
    integers: Collection[int],
    large: Collection[int],
) -> None:
    """Of the inputs that are `integers`, the `large` ones may not fit in an f32."""
    for group in groups:
        for index in group:
            if index in large and all(i in integers for i in group):
                raise Error(
                    f"{op}: got integers for '{names[index]}', which the formula would"
                    " round; needs floats, so convert them to a type that holds them"
                )
