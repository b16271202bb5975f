"""The keyword arguments that describe how to compile."""

import difflib
from collections.abc import Mapping, Sequence
from typing import TypedDict

from . import _core

OWN_LLVM_VERSION = 22


class Budget(TypedDict, total=False):
    """The processor, and what is asked of the math."""

    target: str
    max_ulp: float | None
    reproducible: bool
    denormals: str
    code_object_version: int | None


class Options(Budget, total=False):
    """As for `ulpine kernel` on the command line."""

    type: str
    compute: str
    inputs: Sequence[str]
    outputs: Sequence[str]
    vec: int | None
    block: int
    saturate: bool


_NEEDS = {
    "max_ulp": "a number",
    "reproducible": "a bool",
    "saturate": "a bool",
    "inputs": "a list of strings",
    "outputs": "a list of strings",
    "vec": "a small int",
    "block": "a small int",
    "code_object_version": "a small int",
}


def convert(op: str, given: Mapping[str, object], accepted: type) -> _core.Options:
    """`accepted` is `Budget` or `Options`. The engine checks the values."""
    options = _core.Options()
    known = list(accepted.__annotations__)
    for name, value in given.items():
        if name not in known:
            nearest = ", ".join(difflib.get_close_matches(name, known, cutoff=0))
            raise TypeError(f"unknown option '{name}'; the nearest are: {nearest}")
        if value is None:
            continue
        try:
            setattr(options, name, value)
        except TypeError:
            needs = _NEEDS.get(name, "a string")
            raise TypeError(f"{op}: got {value!r} for {name}; needs {needs}") from None
    return options
