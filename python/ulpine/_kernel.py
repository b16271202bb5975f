"""Kernels: emitting them and calling them."""

from __future__ import annotations

import inspect
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from . import _core
from ._expand import TextKind, finish
from ._options import OWN_LLVM_VERSION, Options, convert

if TYPE_CHECKING:
    from ._running import Runner


class Kernel:
    """A verified elementwise kernel. `kernel` and `trace` make these."""

    def __init__(
        self, core: _core.Kernel, signature: inspect.Signature | None = None
    ) -> None:
        self._core = core
        self.__signature__ = signature or inspect.Signature(
            [
                inspect.Parameter(p.name, inspect.Parameter.POSITIONAL_OR_KEYWORD)
                for p in core.parameters
                if p.role != _core.Role.OUTPUT
            ]
        )

    @property
    def symbol(self) -> str:
        """The name of the emitted function."""
        return self._core.symbol

    @property
    def target(self) -> str:
        return self._core.target

    @property
    def vec(self) -> int:
        return self._core.vec

    @property
    def block(self) -> int:
        return self._core.block

    @property
    def parameters(self) -> list[tuple[str, str, str]]:
        """Each one's name, role (array, row, scalar or output) and type."""
        return [(p.name, p.role.name.lower(), p.type) for p in self._core.parameters]

    def __repr__(self) -> str:
        listed = ", ".join(f"{n}: {type} {role}" for n, role, type in self.parameters)
        return f"<ulpine.Kernel {self._core.name}({listed}) for {self.target}>"

    @overload
    def emit(
        self, kind: TextKind | Literal["source"] = "asm", *, llvm_version: int = ...
    ) -> str: ...
    @overload
    def emit(self, kind: Literal["obj"]) -> bytes: ...
    def emit(
        self, kind: str = "asm", *, llvm_version: int = OWN_LLVM_VERSION
    ) -> str | bytes:
        """MLIR before or after the expansion, LLVM IR, assembly or an object."""
        return finish(kind, *self._core.emit(kind, llvm_version))

    @cached_property
    def _runner(self) -> Runner:
        # Emitting alone does not wait for NumPy to load.
        from ._running import Runner

        return Runner(self._core)

    def __call__(
        self, /, *args: object, out: object = None, threads: int = 0, **kwargs: object
    ) -> Any:
        """Runs on NumPy arrays or DLPack tensors. The first call compiles.

        `out` is an array, or a tuple of them for several outputs. On the CPU,
        `threads` is the most threads to use; 0 means one for each core. With
        `stream`, a GPU's kernel is started there, and the call does not wait.
        """
        name = self._core.name
        if not isinstance(threads, int) or not 0 <= threads < 2**16:
            raise _core.Error(f"{name}: got {threads!r} threads; needs 0 to 65535")
        inputs = self.__signature__.parameters
        # A traced function may have a parameter of this name.
        stream = None if "stream" in inputs else kwargs.pop("stream", None)
        if kwargs or len(args) != len(inputs):
            try:
                call = self.__signature__.bind(*args, **kwargs)
            except TypeError as error:
                raise TypeError(f"{name}({', '.join(inputs)}): {error}") from None
            call.apply_defaults()
            args = tuple(call.arguments.values())
        return self._runner.run(args, out, threads, stream)


def kernel(name: str, **options: Unpack[Options]) -> Kernel:
    """The kernel of that name. `kernel_names` lists them."""
    if not isinstance(name, str):
        raise TypeError(
            f"kernel: got {type(name).__name__}; needs a name."
            " ulpine.trace takes a function"
        )
    return Kernel(_core.named_kernel(name, convert(name, options, Options)))
