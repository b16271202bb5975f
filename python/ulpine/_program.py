"""A kernel's machine code, loaded wherever it is first needed."""

import dataclasses
import functools

from . import _core
from ._blueprint import Blueprint


@functools.cache
def find_architecture(kind: str, ordinal: int) -> str:
    """The target for that GPU."""
    return _core.Device.open(kind, ordinal).target


class Program:
    # `cached_property` would do, but its lock may be held at a fork.
    def __init__(self, kernel: _core.Kernel, blueprint: Blueprint) -> None:
        self.kernel, self._blueprint = kernel, blueprint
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
            device = self.device(ordinal)
            kernel = self._suit(device)
            kernel = kernel.with_row_strides() if for_rows else kernel
            self._gpus[key] = _core.GpuKernel.load(kernel, device)
        return self._gpus[key]

    def _suit(self, device: _core.Device) -> _core.Kernel:
        """The targets cuda and hip serve each GPU, and not only the first."""
        options = self._blueprint.options
        if options["target"] != self.kernel.device:
            return self.kernel
        if device.target == self.kernel.target:
            return self.kernel
        options = options | {"target": device.target}
        return dataclasses.replace(self._blueprint, options=options).build()
