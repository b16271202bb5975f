"""Prints a gpu.module with a kernel for every op that a vendor's library can serve.

Usage: kernels.py libdevice|ocml
"""

import sys

from ops import ONLY_IN, OPS, VENDOR_ONLY_OPS, memory_function

print("gpu.module @kernels {")
for op in OPS + VENDOR_ONLY_OPS + ONLY_IN[sys.argv[1]]:
    for element in ("f16", "bf16", "f32", "f64", "f8E4M3FN"):
        print(memory_function(op, element, "{}", "gpu"))
print("}")
