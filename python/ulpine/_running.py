"""Checks a call's arguments, lays them out, and starts the kernel."""

import itertools
import numbers
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import _arrays, _core, _streams
from ._arrays import HOST, Array
from ._core import Error, Role


@dataclass(eq=False)
class _Parameter:
    name: str
    role: Role
    type: str


class Runner:
    """Everything is checked before anything is written."""

    def __init__(self, kernel: _core.Kernel) -> None:
        self._kernel = kernel
        self._parameters = [
            _Parameter(p.name, p.role, p.type) for p in kernel.parameters
        ]
        self._inputs = [p for p in self._parameters if p.role != Role.OUTPUT]
        self._outputs = self._parameters[len(self._inputs) :]
        self._has_rows = any(p.role == Role.ROW for p in self._inputs)
        self._cpu: _core.CpuKernel | None = None
        self._gpus: dict[int, tuple[_core.Device, _core.GpuKernel]] = {}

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

        # Arrays that share any one dense layout need no copy.
        order = model.own_order()
        if self._has_rows or not model.is_dense(order):
            order.sort()
        new = {i: p for i, p in enumerate(self._outputs) if p not in arrays}
        for index, parameter in new.items():
            results[index] = self._allocate(model, order, parameter.type)
            arrays[parameter] = self._take_array(parameter, results[index], handle)
        dense = self._make_dense(arrays, order)

        arguments = [
            scalars[p] if p in scalars else (dense[p].address, dense[p].size, p.type)
            for p in self._parameters
        ]
        self._start(arguments, model.device, threads, handle)
        if model.device != HOST:
            gpu, _ = self._load_on_gpu(model.device[1])
            if stream is None:
                gpu.synchronize()
            else:
                for index in new:
                    written = gpu.record(handle)
                    results[index] = _streams.PendingTensor(results[index], written)
        for parameter in self._outputs:
            if dense[parameter] is not arrays[parameter]:
                _arrays.copy(dense[parameter], arrays[parameter])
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
        if isinstance(given, np.ndarray) and given.ndim == 0:
            given = given[()]
        if isinstance(given, np.generic) and isinstance(given.item(), numbers.Real):
            given = given.item()
        if not isinstance(given, numbers.Real):
            raise self._wrong(parameter, type(given).__name__, "a number")
        return float(given)

    def _take_array(self, parameter: _Parameter, given: object, stream: int) -> Array:
        is_output = parameter.role == Role.OUTPUT
        if isinstance(given, np.ndarray):
            array = Array.of_numpy(given)
        elif isinstance(given, np.generic) and not is_output:
            array = Array.of_numpy(np.asarray(given))
        elif hasattr(given, "__dlpack__"):
            if stream and not hasattr(given, "__dlpack_device__"):
                got = "a tensor without __dlpack_device__"
                raise self._wrong(parameter, got, "one that can wait for a stream")
            array = Array.of_dlpack(given, stream)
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

    def _allocate(self, model: Array, order: Sequence[int], type: str) -> object:
        if model.device == HOST:
            return _arrays.empty(model.shape, order, type)
        ordinal = model.device[1]
        device, _ = self._load_on_gpu(ordinal)
        strides = _arrays.dense_strides(model.shape, order)
        return device.allocate(ordinal, model.shape, strides, type)

    def _make_dense(
        self, arrays: dict[_Parameter, Array], order: Sequence[int]
    ) -> dict[_Parameter, Array]:
        """Stands a new array in for each one that the kernel cannot use."""
        dense: dict[_Parameter, Array] = {}
        for parameter in filter(arrays.__contains__, self._parameters):
            array, is_output = arrays[parameter], parameter.role == Role.OUTPUT
            axes = range(len(array.shape)) if parameter.role == Role.ROW else order
            if not array.is_dense(axes) or (
                is_output and any(map(array.overlaps_in_part, dense.values()))
            ):
                if array.device != HOST:
                    got = "a strided or overlapping GPU tensor"
                    raise self._wrong(parameter, got, "a contiguous one of its own")
                array = Array.of_numpy(_arrays.empty(array.shape, axes, array.type))
                if not is_output:
                    _arrays.copy(arrays[parameter], array)
            dense[parameter] = array
        return dense

    def _load_on_gpu(self, ordinal: int) -> tuple[_core.Device, _core.GpuKernel]:
        if ordinal not in self._gpus:
            device = _core.Device.open(self._kernel.device, ordinal)
            self._gpus[ordinal] = device, _core.GpuKernel.load(self._kernel, device)
        return self._gpus[ordinal]

    def _start(
        self,
        arguments: Sequence[float | tuple[int, int, str]],
        place: tuple[str, int],
        threads: int,
        stream: int,
    ) -> None:
        if self._kernel.device == "cpu":
            self._cpu = self._cpu or _core.CpuKernel.load(self._kernel)
            self._cpu.run(arguments, threads)
            return
        _, kernel = self._load_on_gpu(place[1])
        if place == HOST:
            kernel.run_with_copies(arguments)
        else:
            kernel.launch(arguments, stream)
