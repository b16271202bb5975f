"""One op on scalars, as LLVM text for another compiler to link."""

import re
from collections.abc import Sequence

from . import _core
from ._options import OWN_LLVM_VERSION, Budget, convert

UNNAMED = "__ulpine_unnamed"


def wrap_op(
    op: str,
    operands: Sequence[str],
    results: Sequence[str],
    chosen: int,
    vectorises: bool = False,
) -> str:
    """MLIR for a function that gives one result of an op."""
    names = ", ".join(f"%x{i}" for i in range(len(operands)))
    typed = ", ".join(f"%x{i}: {type}" for i, type in enumerate(operands))
    signature = f"({', '.join(operands)}) -> ({', '.join(results)})"
    result = results[chosen]
    body = f'%y:{len(results)} = "{op}"({names}) : {signature}'
    if vectorises:
        # In an affine loop, a recipe has selects in place of branches.
        body = f"""%unset = llvm.mlir.poison : {result}
        %z = affine.for %i = 0 to 1 iter_args(%old = %unset) -> {result} {{
          {body}
          affine.yield %y#{chosen} : {result}
        }}"""
    return f"""func.func @{UNNAMED}({typed}) -> {result} {{
      {body}
      return {"%z" if vectorises else f"%y#{chosen}"} : {result}
    }}"""


def expand(
    name: str, source: str, budget: Budget, llvm_version: int = OWN_LLVM_VERSION
) -> tuple[str, str]:
    """The function's text, and the reason if Ulpine has left the call."""
    options = convert(name, budget, Budget)
    output, diagnostics = _core.expand(
        source.encode(), "llvm", options, False, llvm_version, False, False
    )
    # The caller's own triple, processor and module flags must prevail.
    text = re.sub(r"^(target |!llvm\.).*\n", "", output.decode(), flags=re.M)
    text = re.sub(r'"target-features"="[^"]*"', "", text)
    text = re.sub(r'"target-cpu"="[^"]*"', "alwaysinline", text)
    return text, diagnostics.partition("warning: ")[2].strip()
