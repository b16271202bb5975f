"""Checks a call's arguments, lays them out, and starts the kernel."""

import functools
import itertools
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _arrays, _core, _lifetimes, _streams
from ._arrays import HOST, Array
from ._core import Error, Role
from ._expr import to_number
from ._program import Program


@dataclass(eq=False)
class _Parameter:
    name: str
    role: Role
    type: str


def _is_torch_tensor(given: object) -> bool:
    return "torch" in sys.modules and isinstance(given, sys.modules["torch"].Tensor)


class Runner:
    """Everything is checked before anything is written."""

    def __init__(self, program: Program) -> None:
        self._program, self._kernel = program, program.kernel
        self._parameters = [
            _Parameter(p.name, p.role, p.type) for p in program.kernel.parameters
        ]
        self._inputs = [p for p in self._parameters if p.role != Role.OUTPUT]
        self._outputs = self._parameters[len(self._inputs) :]
        self._has_rows = any(p.role == Role.ROW for p in self._inputs)

    def make_quick_call(
        self,
    ) -> Callable[[tuple[object, ...], object, int], Any] | None:
        """It does the usual calls of a CPU's kernel, and returns None for others."""
        if self._kernel.device != "cpu":
            return None
        try:
            dtypes = [_arrays.dtype_of(p.type) for p in self._parameters]
        except Error:
            return None  # Only DLPack's tensors can have the type.
        api = _arrays.NUMPY_API._ARRAY_API
        return _core.QuickCall(self._program.on_cpu(), dtypes, api).run

    def run(
        self, inputs: Sequence[object], out: object, threads: int, stream: object
    ) -> object:
        name, device = self._kernel.name, self._kernel.device
        handle = 0 if stream is None else _streams.to_handle(name, stream, device)
        results = self._split_out(out)
        scalars: dict[_Parameter, float] = {}
        arrays: dict[_Parameter, Array] = {}
        for parameter, given in zip(self._parameters, [*inputs, *results], strict=True):
            if parameter.role == Role.SCALAR:
                scalars[parameter] = self._take_scalar(parameter, given)
            elif given is not None or parameter.role != Role.OUTPUT:
                arrays[parameter] = self._take_array(parameter, given, handle)
        model = self._check_agreement(arrays)

        if stream is not None and model.device == HOST:
            raise Error(f"{name}: got a stream and host arrays; needs GPU tensors")
        if model.device != HOST:
            _streams.check_device(name, stream, handle, model.device[1])
            gpu = self._program.device(model.device[1])
            if not gpu.is_capturing(handle):
                _lifetimes.release_finished()

        # Arrays that share any one dense layout need no copy.
        order = model.own_order()
        if self._has_rows or not model.is_dense(order):
            order.sort()
        new = {i: p for i, p in enumerate(self._outputs) if p not in arrays}
        for index, parameter in new.items():
            results[index] = self._allocate(model, order, parameter.type, handle)
            arrays[parameter] = self._take_array(parameter, results[index], handle)
        usable = self._stand_in(arrays, order, set(new.values()))

        if all(self._is_dense(p, array, order) for p, array in usable.items()):
            self._start_dense(scalars, usable, model.device, threads, handle)
        else:
            self._start_strided(scalars, usable, order, threads, handle)
        if stream is not None:
            end = gpu.record(handle)
            _lifetimes.keep(arrays.values(), end, model.device, handle)
            for index in new:
                results[index] = _streams.PendingTensor(results[index], end, stream)
        elif model.device != HOST:
            gpu.synchronize()
        for parameter, result in zip(self._outputs, results, strict=True):
            if usable[parameter] is not arrays[parameter]:
                _arrays.copy(usable[parameter], arrays[parameter])
            if _is_torch_tensor(result):
                sys.modules["torch"].autograd.graph.increment_version(result)
        return results[0] if len(results) == 1 else tuple(results)

    def _wrong(self, parameter: _Parameter, got: object, needs: object) -> Error:
        return Error(
            f"{self._kernel.name}: got {got} for '{parameter.name}'; needs {needs}"
        )

    def _split_out(self, out: object) -> list[object]:
        count = len(self._outputs)
        if out is None:
            return [None] * count
        given = list(out) if isinstance(out, tuple) else [out]
        if len(given) != count:
            raise self._wrong(self._outputs[0], f"{len(given)} arrays", count)
        return given

    def _take_scalar(self, parameter: _Parameter, given: object) -> float:
        number = to_number(given)
        if number is None:
            raise self._wrong(parameter, type(given).__name__, "a number")
        return number

    def _take_array(self, parameter: _Parameter, given: Any, stream: int) -> Array:
        is_output = parameter.role == Role.OUTPUT
        if isinstance(given, np.ndarray):
            array = Array.of_numpy(given)
        elif isinstance(given, np.generic) and not is_output:
            array = Array.of_numpy(np.asarray(given))
        elif hasattr(given, "__dlpack__"):
            if stream and not hasattr(given, "__dlpack_device__"):
                got = "a tensor without __dlpack_device__"
                raise self._wrong(parameter, got, "one that can wait for a stream")
            # Its memory holds the other sign, of which DLPack says nothing.
            if _is_torch_tensor(given) and given.is_neg():
                raise self._wrong(parameter, "a negated view", "resolve_neg() first")
            array = self._export(given, stream)
        else:
            needs = "a NumPy array or a DLPack tensor"
            raise self._wrong(parameter, type(given).__name__, needs)
        if array.type != parameter.type:
            raise self._wrong(parameter, array.type, parameter.type)
        if is_output and not array.writable:
            raise self._wrong(parameter, "a read-only array", "a writable one")
        if array.device[0] not in ("cpu", self._kernel.device):
            needs = f"one that a kernel for {self._kernel.target} can reach"
            raise self._wrong(parameter, f"a tensor on {array.device[0]}", needs)
        return array

    def _export(self, tensor: Any, stream: int) -> Array:
        """Makes the tensor's GPU the current one meanwhile.

        Otherwise PyTorch refuses, and CuPy has `stream` wait for another GPU's work.
        """
        kind, ordinal = _arrays.locate(tensor)
        export = functools.partial(Array.of_dlpack, tensor, kind, stream)
        if kind == "cpu" or kind != self._kernel.device:
            return export()
        if not _is_torch_tensor(tensor):
            return self._program.device(ordinal).call_as_current(export)
        # PyTorch may have a current device of which it has not told the driver.
        with sys.modules["torch"].cuda.device(ordinal):
            return export()

    def _check_agreement(self, arrays: dict[_Parameter, Array]) -> Array:
        """Returns the array that sets the shape and the device."""
        model = next((a for p, a in arrays.items() if p.role != Role.ROW), None)
        if model is None:
            raise self._wrong(self._outputs[0], None, "an array, to set the shape")
        for parameter, array in arrays.items():
            if array.device != model.device:
                got, needs = (":".join(map(str, a.device)) for a in (array, model))
                raise self._wrong(parameter, f"an array on {got}", f"one on {needs}")
            shape, needs = array.shape, str(model.shape)
            if parameter.role == Role.ROW:
                row = tuple(itertools.dropwhile(lambda size: size == 1, shape))
                shape = model.shape[: max(len(model.shape) - len(row), 0)] + row
                needs = f"the last axes of {needs}"
            if shape != model.shape:
                raise self._wrong(parameter, f"shape {array.shape}", needs)
        # The engine sees dense arrays only, so it would miss strided ones.
        given = [p for p in self._outputs if p in arrays and model.device == HOST]
        for first, second in itertools.combinations(given, 2):
            if np.shares_memory(np.asarray(arrays[first]), np.asarray(arrays[second])):
                raise self._wrong(second, f"the memory of '{first.name}'", "its own")
        return model

    def _allocate(
        self, model: Array, order: Sequence[int], type: str, stream: int
    ) -> object:
        if model.device == HOST:
            return _arrays.empty(model.shape, order, type)
        ordinal = model.device[1]
        strides = _arrays.dense_strides(model.shape, order)
        gpu = self._program.device(ordinal)
        _lifetimes.note_allocation(model.device, gpu)
        return gpu.allocate(ordinal, model.shape, strides, type, stream)

    def _is_dense(self, parameter: _Parameter, array: Array, order: list[int]) -> bool:
        is_row = parameter.role == Role.ROW
        return array.is_dense(range(len(array.shape)) if is_row else order)

    def _stand_in(
        self, arrays: dict[_Parameter, Array], order: list[int], new: set[_Parameter]
    ) -> dict[_Parameter, Array]:
        """Stands a new array in for each one that the kernel cannot use."""
        usable: dict[_Parameter, Array] = {}
        for parameter in filter(arrays.__contains__, self._parameters):
            array, is_output = arrays[parameter], parameter.role == Role.OUTPUT
            clashes = (
                is_output
                and parameter not in new
                and (
                    array.repeats_elements()
                    or any(map(array.overlaps_in_part, usable.values()))
                )
            )
            if clashes and array.device != HOST:
                got = "an overlapping GPU tensor"
                raise self._wrong(parameter, got, "one of its own")
            is_uploaded = array.device == HOST and self._kernel.device != "cpu"
            if clashes or (is_uploaded and not self._is_dense(parameter, array, order)):
                axes = range(len(array.shape)) if parameter.role == Role.ROW else order
                array = Array.of_numpy(_arrays.empty(array.shape, axes, array.type))
                if not is_output:
                    _arrays.copy(arrays[parameter], array)
            usable[parameter] = array
        return usable

    def _start_dense(
        self,
        scalars: dict[_Parameter, float],
        arrays: dict[_Parameter, Array],
        place: tuple[str, int],
        threads: int,
        stream: int,
    ) -> None:
        arguments = [
            scalars[p] if p in scalars else (arrays[p].address, arrays[p].size, p.type)
            for p in self._parameters
        ]
        if self._kernel.device == "cpu":
            self._program.on_cpu().run(arguments, threads)
        elif place == HOST:
            self._program.on_gpu(0).run_with_copies(arguments)
        else:
            self._program.on_gpu(place[1]).launch(arguments, stream)

    def _start_strided(
        self,
        scalars: dict[_Parameter, float],
        arrays: dict[_Parameter, Array],
        order: list[int],
        threads: int,
        stream: int,
    ) -> None:
        first = arrays[self._outputs[0]]
        axes = sorted(order, key=lambda axis: -abs(first.strides[axis]))

        def view(array: Array) -> tuple[int, list[int]]:
            strides = array.strides_in(first.shape)
            return array.address, [strides[axis] for axis in axes]

        shape = [first.shape[axis] for axis in axes]
        views = [
            scalars[p] if p in scalars else view(arrays[p]) for p in self._parameters
        ]
        if self._kernel.device == "cpu":
            self._program.on_cpu().run_strided(shape, views, threads)
        elif _core.forms_rows(self._kernel, shape, views):
            kernel = self._program.on_gpu(first.device[1], for_rows=True)
            kernel.launch_rows(shape, views, stream)
        else:
            odd = next(p for p in arrays if not self._is_dense(p, arrays[p], order))
            needs = "a dense one, or contiguous rows at even distances"
            raise self._wrong(odd, "a strided GPU tensor", needs)
