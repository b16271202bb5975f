"""For generators that already have MLIR or LLVM IR."""

import warnings
from typing import Literal, TypeAlias, Unpack, overload

from . import _core
from ._options import OWN_LLVM_VERSION, Budget, convert

TextKind: TypeAlias = Literal["mlir", "llvm", "asm"]


def finish(kind: str | None, output: bytes, diagnostics: str) -> str | bytes:
    """Passes the warnings on to the caller of the public function."""
    if diagnostics:
        warnings.warn(diagnostics.rstrip(), stacklevel=3)
    return output if kind == "obj" else output.decode()


@overload
def expand(
    text: str | bytes,
    *,
    emit: TextKind | None = None,
    llvm_version: int = ...,
    remarks: bool = ...,
    expand_only: bool = ...,
    require_all: bool = ...,
    **budget: Unpack[Budget],
) -> str: ...
@overload
def expand(
    text: str | bytes,
    *,
    emit: Literal["obj"],
    remarks: bool = ...,
    expand_only: bool = ...,
    require_all: bool = ...,
    **budget: Unpack[Budget],
) -> bytes: ...
def expand(
    text: str | bytes,
    *,
    emit: str | None = None,
    llvm_version: int = OWN_LLVM_VERSION,
    remarks: bool = False,
    expand_only: bool = False,
    require_all: bool = False,
    **budget: Unpack[Budget],
) -> str | bytes:
    """Does what `ulpine compile` does to MLIR, LLVM IR or bitcode.

    Without `emit`, the result is in the language of the input. Without a
    target, it is for the GPU that the input names, or else for this CPU.
    """
    options = convert("expand", budget, Budget)
    options.target = budget.get("target") or ""
    source = text.removeprefix("\ufeff").encode() if isinstance(text, str) else text
    return finish(
        emit,
        *_core.expand(
            source, emit or "", options, remarks, llvm_version, expand_only, require_all
        ),
    )
