"""All that it takes to build a kernel again, here or in another process."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _core, _expr, _formula
from ._core import Role
from ._formula import Formula
from ._options import Options, convert


@dataclass(frozen=True, eq=False)
class Blueprint:
    name: str
    options: dict[str, Any]  # Every one of `Options`.
    signature: inspect.Signature
    traced: Formula | None  # None for a named kernel.

    @property
    def formula(self) -> Formula:
        return self.traced or _formula.of_named_kernel(self.name)

    def build(self) -> _core.Kernel:
        if self.traced is None:
            options = convert(self.name, self.options, Options)
            return _core.named_kernel(self.name, options)
        function = functools.partial(_expr.evaluate, self.traced)
        return record(self.name, self.options, self.traced.inputs, function)[0]


def complete(name: str, options: Mapping[str, object]) -> dict[str, Any]:
    """Adds the defaults, and leaves nothing but plain values."""
    converted = convert(name, options, Options)
    return {option: getattr(converted, option) for option in Options.__annotations__}


def plain_signature(names: Iterable[str]) -> inspect.Signature:
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    return inspect.Signature([inspect.Parameter(name, kind) for name in names])


def record(
    name: str,
    options: Mapping[str, Any],
    inputs: dict[str, Role],
    function: Callable[..., object],
) -> tuple[_core.Kernel, Formula]:
    """Calls `function` with a traced value for each input."""
    builder = _core.Builder(name, convert(name, options, Options))
    trace = _expr.Trace(builder, options["max_ulp"])
    values = [trace.add(builder.input(*input)) for input in inputs.items()]
    token = _expr.tracing.set(trace)
    try:
        results = function(*values)
    finally:
        _expr.tracing.reset(token)
    listed = results if isinstance(results, tuple | list) else [results]
    outputs = tuple(_expr.store(name, trace, result) for result in listed)
    return builder.build(), Formula(inputs, tuple(trace.steps), outputs)
