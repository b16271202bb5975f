"""Fused elementwise kernels for AMD, NVIDIA and the CPU, with checked math.

`kernel` gives a named kernel, and `trace` makes one of a Python function.
`expand` compiles the math in MLIR or LLVM IR.
"""

from ._core import Error as Error
from ._core import __version__ as __version__
from ._core import kernel_names as kernel_names
from ._expand import expand as expand
from ._expr import Expr as Expr
from ._expr import cast as cast
from ._functions import *  # noqa: F403
from ._header import get_include as get_include
from ._kernel import Kernel as Kernel
from ._kernel import kernel as kernel
from ._tracing import trace as trace
