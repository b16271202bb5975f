"""Turns a plain function into a kernel."""

import functools
import inspect
import re
from collections.abc import Callable, Collection, Sequence
from typing import TypeAlias, Unpack, overload

from ._blueprint import Blueprint, complete, record
from ._core import Error, Role
from ._expr import Expr, Operand
from ._kernel import Kernel
from ._options import Options

Traceable: TypeAlias = Callable[..., Operand | Sequence[Operand]]


def _find_roles(
    name: str,
    signature: inspect.Signature,
    scalars: Collection[str],
    rows: Collection[str],
) -> dict[str, Role]:
    roles = {}
    for parameter in signature.parameters.values():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise Error(f"{name}: got the parameter {parameter}; needs named ones")
        if parameter.name in ("out", "threads"):
            raise Error(
                f"{name}: got a parameter '{parameter.name}';"
                " needs another name, as a call of the kernel uses that one"
            )
        is_scalar = (
            parameter.kind == parameter.KEYWORD_ONLY
            or parameter.annotation in (float, "float")
            or isinstance(parameter.default, int | float)
        )
        roles[parameter.name] = Role.SCALAR if is_scalar else Role.ARRAY
    for names, role in ((scalars, Role.SCALAR), (rows, Role.ROW)):
        for chosen in [names] if isinstance(names, str) else names:
            if chosen not in roles:
                raise Error(
                    f"{name}: got '{chosen}' as a {role.name.lower()};"
                    f" needs one of its parameters: {', '.join(roles)}"
                )
            roles[chosen] = role
    return roles


@overload
def trace(
    function: Traceable,
    *,
    name: str | None = None,
    scalars: Collection[str] = (),
    rows: Collection[str] = (),
    **options: Unpack[Options],
) -> Kernel: ...
@overload
def trace(
    *,
    name: str | None = None,
    scalars: Collection[str] = (),
    rows: Collection[str] = (),
    **options: Unpack[Options],
) -> Callable[[Traceable], Kernel]: ...
def trace(
    function: Traceable | None = None,
    *,
    name: str | None = None,
    scalars: Collection[str] = (),
    rows: Collection[str] = (),
    **options: Unpack[Options],
) -> Kernel | Callable[[Traceable], Kernel]:
    """Calls `function` once, and makes a kernel of what it computes.

    A parameter is an array, unless `scalars` names it, or it is keyword-only,
    annotated `float` or has a number as its default. One that `rows` names
    repeats along the leading axes. Return a tuple for several outputs.
    This also works as a decorator, with or without arguments.
    """
    if function is None:
        return functools.partial(
            trace, name=name, scalars=scalars, rows=rows, **options
        )
    if name is None:
        own_name = getattr(function, "__name__", "traced")
        name = re.sub(r"\W", "", own_name, flags=re.ASCII) or "traced"
    signature = inspect.signature(function)
    completed = complete(name, options)
    roles = _find_roles(name, signature, scalars, rows)

    def call_function(*values: Expr) -> object:
        call = signature.bind_partial()
        call.arguments.update(zip(roles, values, strict=True))
        return function(*call.args, **call.kwargs)

    core, formula = record(name, completed, roles, call_function)
    # An annotation may be anything, and so may not pickle.
    plain = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return Kernel(core, Blueprint(name, completed, inspect.Signature(plain), formula))
