"""Writes Ulpine's math as device functions that Triton can link.

Triton holds another release of LLVM, so only text passes between the two.
"""

import functools
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from triton.runtime.cache import get_cache_manager

from . import _core, _scalar_functions
from ._options import Budget
from ._scalar_functions import UNNAMED

_IN_LLVM = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}


class Accuracy(NamedTuple):
    max_ulp: float | None = None
    reproducible: bool = False


@dataclass(frozen=True)
class Request:
    """A function of scalars, as MLIR or LLVM IR, and what to compile it for."""

    name: str
    source: str
    accuracy: Accuracy
    target: str
    flushes: bool


def _ask(name: str, source: str, accuracy: Accuracy, options: Any) -> Request:
    target = re.sub(r"^sm(?=\d)", "sm_", options.arch).removesuffix("-strict")
    flushes = getattr(options, "allow_flush_denorm", False)
    return Request(name, source, accuracy, target, flushes)


def of_op(
    op: str,
    operands: Sequence[str],
    results: Sequence[str],
    chosen: int,
    accuracy: Accuracy,
    options: Any,
) -> Request:
    """One result of an MLIR op. `options` are those of Triton's back end."""
    source = _scalar_functions.wrap_op(op, operands, results, chosen)
    return _ask(op.split(".")[1], source, accuracy, options)


def of_routine(
    symbol: str, operands: Sequence[str], result: str, accuracy: Accuracy, options: Any
) -> Request:
    """A routine of libdevice or OCML."""
    typed = ", ".join(f"{_IN_LLVM.get(t, t)} %x{i}" for i, t in enumerate(operands))
    result = _IN_LLVM.get(result, result)
    source = f"""declare {result} @{symbol}({typed})
    define {result} @{UNNAMED}({typed}) {{
      %y = call {result} @{symbol}({typed})
      ret {result} %y
    }}"""
    # A fast routine brings a budget of its own, which must not part the vendors.
    if accuracy.max_ulp is None:
        accuracy = Accuracy(reproducible=True)
    return _ask(re.sub("^__[a-z]+_", "", symbol), source, accuracy, options)


@functools.cache
def _expand(request: Request) -> tuple[str, str]:
    """The function's text, and the reason if Ulpine has left the call."""
    max_ulp, reproducible = request.accuracy
    budget = Budget(
        target=request.target,
        max_ulp=max_ulp,
        reproducible=reproducible,
        denormals="flush" if request.flushes else "ieee",
    )
    return _scalar_functions.expand(request.name, request.source, budget)


def find_obstacle(request: Request) -> str:
    """Why Ulpine has no function for it, or nothing if it has."""
    return _expand(request)[1]


def link(request: Request, options: Any) -> str:
    """Adds the function to a kernel's libraries, and returns its symbol."""
    text, obstacle = _expand(request)
    if obstacle:
        raise _core.Error(obstacle)
    digest = hashlib.sha256(text.encode()).hexdigest()
    symbol = f"__ulpine_{request.name}_{digest[:12]}"
    # On HIP, a library is linked only if its key is part of a symbol.
    if symbol not in dict(options.extern_libs):
        text = text.replace(UNNAMED, symbol)
        path = get_cache_manager(digest).put(text, f"{symbol}.ll", binary=False)
        # The options are frozen, but each compilation has its own.
        libraries = (*options.extern_libs, (symbol, path))
        object.__setattr__(options, "extern_libs", libraries)
    return symbol


@functools.cache
def identify_build() -> str:
    """Changes whenever the code that Ulpine gives Triton may change."""
    digest = hashlib.sha256()
    adapters = sorted(map(str, Path(__file__).parent.glob("*triton*.py")))
    for module in _core.__file__, _scalar_functions.__file__, *adapters:
        with open(module, "rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()
