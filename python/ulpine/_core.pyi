import enum
from collections.abc import Sequence
from typing import TypeAlias

__version__: str

# A number, or an array's address, length and type.
_Argument: TypeAlias = float | tuple[int, int, str]

class Error(ValueError): ...

class Role(enum.Enum):
    ARRAY = 0
    ROW = 1
    SCALAR = 2
    OUTPUT = 3

class Options:
    type: str
    compute: str
    inputs: Sequence[str]
    outputs: Sequence[str]
    vec: int | None
    block: int
    target: str
    max_ulp: float | None
    reproducible: bool
    denormals: str
    code_object_version: int | None

class Value: ...

class Parameter:
    name: str
    role: Role
    type: str

class Kernel:
    name: str
    symbol: str
    vec: int
    block: int
    parameters: list[Parameter]
    target: str
    device: str
    def emit(self, kind: str, llvm_version: int, /) -> tuple[bytes, str]: ...

class Builder:
    def __init__(self, name: str, options: Options, /) -> None: ...
    def input(self, name: str, role: Role, /) -> Value: ...
    def constant(self, number: float, /) -> Value: ...
    def output(self, value: Value, /) -> None: ...
    def build(self) -> Kernel: ...

class Tensor:
    writable: bool
    address: int
    type: str
    itemsize: int
    shape: list[int]
    strides: list[int]
    device: tuple[int, int]
    def __init__(self, capsule: object, /) -> None: ...

class Event:
    def precede(self, stream: int, /) -> None: ...

class Device:
    @staticmethod
    def open(kind: str, ordinal: int, /) -> Device: ...
    def allocate(
        self, ordinal: int, shape: Sequence[int], strides: Sequence[int], type: str, /
    ) -> object: ...
    def record(self, stream: int, /) -> Event: ...
    def synchronize(self) -> None: ...

class CpuKernel:
    @staticmethod
    def load(kernel: Kernel, /) -> CpuKernel: ...
    def run(self, arguments: Sequence[_Argument], threads: int, /) -> None: ...

class GpuKernel:
    @staticmethod
    def load(kernel: Kernel, device: Device, /) -> GpuKernel: ...
    def launch(self, arguments: Sequence[_Argument], stream: int, /) -> None: ...
    def run_with_copies(self, arguments: Sequence[_Argument], /) -> None: ...

def call(op: str, operands: Sequence[Value | float], /) -> list[Value]: ...
def cast(value: Value, type: str, /) -> Value: ...
def run_command(words: Sequence[bytes], /) -> int: ...
def describe_functions() -> str: ...
def kernel_names() -> list[str]: ...
def named_kernel(name: str, options: Options, /) -> Kernel: ...
def expand(
    text: bytes,
    kind: str,
    options: Options,
    remarks: bool,
    llvm_version: int,
    expand_only: bool,
    require_all: bool,
    /,
) -> tuple[bytes, str]: ...
