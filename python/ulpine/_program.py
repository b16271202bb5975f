"""A kernel's machine code, loaded wherever it is first needed."""

import functools

from . import _core


@functools.cache
def find_architecture(kind: str, ordinal: int) -> str:
    return _core.Device.open(kind, ordinal).architecture


class Program:
    # `cached_property` would do, but its lock may be held at a fork.
    def __init__(self, kernel: _core.Kernel) -> None:
        self.kernel = kernel
        self._cpu: _core.CpuKernel | None = None
        self._devices: dict[int, _core.Device] = {}
        self._gpus: dict[tuple[int, bool], _core.GpuKernel] = {}

    def on_cpu(self) -> _core.CpuKernel:
        self._cpu = self._cpu or _core.CpuKernel.load(self.kernel)
        return self._cpu

    def device(self, ordinal: int) -> _core.Device:
        if ordinal not in self._devices:
            self._devices[ordinal] = _core.Device.open(self.kernel.device, ordinal)
        return self._devices[ordinal]

    def on_gpu(self, ordinal: int, for_rows: bool = False) -> _core.GpuKernel:
        key = ordinal, for_rows
        if key not in self._gpus:
            kernel = self.kernel.with_row_strides() if for_rows else self.kernel
            self._gpus[key] = _core.GpuKernel.load(kernel, self.device(ordinal))
        return self._gpus[key]
