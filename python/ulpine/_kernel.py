"""Kernels: emitting them and calling them."""

from __future__ import annotations

import functools
import pickle
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from . import _core, _expr
from ._binding import Binder
from ._blueprint import Blueprint, complete, plain_signature
from ._derivatives import differentiate
from ._expand import TextKind, finish
from ._options import OWN_LLVM_VERSION, Options, convert
from ._program import Program

if TYPE_CHECKING:
    from ._running import Runner


class Kernel:
    """A verified elementwise kernel. `kernel` and `trace` make these."""

    def __init__(self, core: _core.Kernel, blueprint: Blueprint) -> None:
        self._core, self._blueprint = core, blueprint
        self._program = Program(core, blueprint)
        self.__signature__ = blueprint.signature
        self._binder = Binder(core.name, blueprint.signature)
        self._names = self._binder.names
        self._runner: Runner | None = None
        self._quick: Callable[[tuple[object, ...], object, int], Any] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (pickle.dumps(self._blueprint),)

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

    def backward(
        self,
        inputs: Collection[str] | None = None,
        outputs: Collection[str] | None = None,
    ) -> Kernel:
        """One kernel from the gradients of `outputs` to those of `inputs`.

        It takes an array for each of `outputs`, then this kernel's arguments.
        Both default to all floats but the scalars. The gradient of a row or a
        scalar has an element for each of the arrays', and is yours to sum.
        """
        return Kernel(*differentiate(self._blueprint, self._core, inputs, outputs))

    def __call__(
        self, /, *args: object, out: object = None, threads: int = 0, **kwargs: object
    ) -> Any:
        """Runs on NumPy arrays or DLPack tensors. The first call compiles.

        `out` is an array, or a tuple of them for several outputs. On the CPU,
        `threads` is the most threads to use; 0 means one for each core. With
        `stream`, a GPU's kernel is started there, and the call does not wait.
        """
        if not isinstance(threads, int) or not 0 <= threads < 2**16:
            needs = "needs 0 to 65535"
            raise _core.Error(f"{self._core.name}: got {threads!r} threads; {needs}")
        stream = None
        if kwargs or len(args) != len(self._names):
            # A traced function may have a parameter of this name.
            stream = None if "stream" in self._names else kwargs.pop("stream", None)
            args = self._binder.bind(args, kwargs)
        if self._quick and stream is None:
            results = self._quick(args, out, threads)
            if results is not None:
                return results
        if any(isinstance(arg, _expr.Expr) for arg in args):
            return self._call_in_trace(args, out)
        if self._runner is None:
            # Emitting alone does not wait for NumPy to load.
            from ._running import Runner

            self._runner = Runner(self._program)
        results = self._runner.run(args, out, threads, stream)
        self._quick = self._quick or self._runner.make_quick_call()
        return results

    def _call_in_trace(self, args: tuple[object, ...], out: object) -> Any:
        """The formula joins the other kernel's, and takes its types and budget."""
        name, own = self._core.name, self._blueprint.options["max_ulp"]
        if out is not None:
            raise _core.Error(f"{name}: got out= in a trace; needs its result used")
        outer = next(x for x in args if isinstance(x, _expr.Expr)).trace.max_ulp
        if own is not None and own < (outer or 1):
            raise _core.Error(
                f"{name}: got a trace with max_ulp={outer}; needs at most its own {own}"
            )
        results = _expr.evaluate(self._blueprint.formula, *args)
        return results[0] if len(results) == 1 else results


def free_gpu_memory() -> None:
    """Waits for Ulpine's launches, lets their arrays go, and frees dropped results.

    Later calls do so by themselves. This is for memory that is needed at once.
    """
    from . import _lifetimes

    _lifetimes.free_all()


@functools.lru_cache(64)
def _unpickle(pickled: bytes) -> Kernel:
    """A worker gets the kernel with each task, and should compile it once."""
    blueprint = pickle.loads(pickled)
    return Kernel(blueprint.build(), blueprint)


def kernel(name: str, **options: Unpack[Options]) -> Kernel:
    """The kernel of that name. `kernel_names` lists them."""
    if not isinstance(name, str):
        raise TypeError(
            f"kernel: got {type(name).__name__}; needs a name."
            " ulpine.trace takes a function"
        )
    core = _core.named_kernel(name, convert(name, options, Options))
    inputs = (p.name for p in core.parameters if p.role != _core.Role.OUTPUT)
    blueprint = Blueprint(
        core.name, complete(name, options), plain_signature(inputs), None
    )
    return Kernel(core, blueprint)
