"""Fused elementwise kernels for AMD, NVIDIA and the CPU, with checked math.

`kernel` gives a named kernel, and `trace` makes one of a Python function.
`expand` compiles the math in MLIR or LLVM IR. Each function, such as `tanh`,
acts as a NumPy ufunc. `ulpine.torch`, `ulpine.jax` and `ulpine.triton` import
their framework when they are first used.
"""

import importlib as _importlib
from types import ModuleType as _ModuleType

from ._core import Error as Error
from ._core import __version__ as __version__
from ._core import kernel_names as kernel_names
from ._defining import maximum as maximum
from ._defining import minimum as minimum
from ._defining import relu as relu
from ._defining import select as select
from ._defining import where as where
from ._expand import expand as expand
from ._expr import Expr as Expr
from ._expr import Operand as Operand
from ._expr import call as call
from ._expr import call_for_all_results as call_for_all_results
from ._expr import cast as cast
from ._functions import *  # noqa: F403
from ._header import get_include as get_include
from ._kernel import Kernel as Kernel
from ._kernel import free_gpu_memory as free_gpu_memory
from ._kernel import kernel as kernel
from ._tracing import trace as trace


def __getattr__(name: str) -> _ModuleType:
    if name not in ("jax", "torch", "triton"):
        raise AttributeError(f"module 'ulpine' has no attribute '{name}'")
    return _importlib.import_module(f".{name}", __name__)
