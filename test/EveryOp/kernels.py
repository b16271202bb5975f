"""Prints a gpu.module with a kernel for every op that a vendor's library can serve.

Usage: kernels.py libdevice|ocml
"""

import sys

from ops import OPS, VENDOR_ONLY_OPS, Op, memory_function

ONLY_IN = {
    "libdevice": [Op("ulpine.bessel_jn", "nf"), Op("ulpine.bessel_yn", "nf")],
    "ocml": [Op("ulpine.rootn", "fn")],
}

print("gpu.module @kernels {")
for op in OPS + VENDOR_ONLY_OPS + ONLY_IN[sys.argv[1]]:
    for element in ("f16", "bf16", "f32", "f64", "f8E4M3FN"):
        print(memory_function(op, element, "{}", "gpu"))
print("}")
