import enum
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

__version__: str

# A number, or an array's address, length and type.
_Argument: TypeAlias = float | tuple[int, int, str]

# A number, or an array's address and its strides in bytes.
_View: TypeAlias = float | tuple[int, Sequence[int]]
_Result = TypeVar("_Result")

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
    saturate: bool
    denormals: str
    code_object_version: int | None

class Value:
    type: str | None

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
    steps: list[tuple[str, list[int], int]]
    results: list[int]
    def with_row_strides(self) -> Kernel: ...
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

class Fence:
    capture: int | None
    def is_passed(self) -> bool: ...
    def wait(self) -> None: ...
    def precede(self, stream: int, /) -> None: ...

class Device:
    target: str
    @staticmethod
    def open(kind: str, ordinal: int, /) -> Device: ...
    def call_as_current(self, function: Callable[[], _Result], /) -> _Result: ...
    def allocate(
        self,
        ordinal: int,
        shape: Sequence[int],
        strides: Sequence[int],
        type: str,
        stream: int,
        /,
    ) -> object: ...
    def free_dropped(self) -> None: ...
    def is_capturing(self, stream: int, /) -> bool: ...
    def record(self, stream: int, /) -> Fence: ...
    def synchronize(self) -> None: ...

class CpuKernel:
    @staticmethod
    def load(kernel: Kernel, /) -> CpuKernel: ...
    def run(self, arguments: Sequence[_Argument], threads: int, /) -> None: ...
    def run_strided(
        self, shape: Sequence[int], arguments: Sequence[_View], threads: int, /
    ) -> None: ...

class QuickCall:
    def __init__(
        self, kernel: CpuKernel, dtypes: Sequence[object], array_api: object, /
    ) -> None: ...
    def run(self, inputs: tuple[object, ...], out: object, threads: int, /) -> Any: ...

class GpuKernel:
    @staticmethod
    def load(kernel: Kernel, device: Device, /) -> GpuKernel: ...
    def launch(self, arguments: Sequence[_Argument], stream: int, /) -> None: ...
    def launch_rows(
        self, shape: Sequence[int], arguments: Sequence[_View], stream: int, /
    ) -> None: ...
    def run_with_copies(self, arguments: Sequence[_Argument], /) -> None: ...

def call(op: str, operands: Sequence[Value | float], /) -> list[Value]: ...
def cast(value: Value, type: str, /) -> Value: ...
def round_to(number: float, type: str, /) -> float: ...
def call_in_default_mode(
    function: Callable[..., _Result],
    arguments: tuple[object, ...],
    keywords: dict[str, object],
    /,
) -> _Result: ...
def forms_rows(
    kernel: Kernel, shape: Sequence[int], arguments: Sequence[_View], /
) -> bool: ...
def make_ufunc(
    ufunc_api: object,
    name: str,
    doc: str,
    inputs: int,
    loops: Sequence[
        tuple[Sequence[int], Callable[[], CpuKernel] | tuple[str, int, bool]]
    ],
    /,
) -> Any: ...
def xla_handler() -> object: ...
def offer_to_xla(digest: str, kernel: CpuKernel, /) -> None: ...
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
