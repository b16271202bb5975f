"""Stock llc compiles what the MLIR pass and the plugin make of each vector width.

Usage: widths.py PLUGIN TARGET...
"""

import re
import sys

from ops import TO_LLVM_IR, expand, llc, pipe

ELEMENTS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
CASES = [(lanes, element) for lanes in range(1, 18) for element in ELEMENTS]


def in_mlir(lanes, element):
    vector = f"vector<{lanes}x{element}>"
    return f"""func.func @{element}x{lanes}(%p: !llvm.ptr) {{
      %x = llvm.load %p : !llvm.ptr -> {vector}
      %y = math.exp2 %x : {vector}
      llvm.store %y, %p : {vector}, !llvm.ptr
      return
    }}
    """


def in_llvm(lanes, element):
    vector = f"<{lanes} x {ELEMENTS[element]}>"
    return f"""define void @{element}x{lanes}(ptr %p) {{
      %x = load {vector}, ptr %p
      %y = call {vector} @llvm.roundeven.v{lanes}{element}({vector} %x)
      store {vector} %y, ptr %p
      ret void
    }}
    """


def main(plugin, *targets):
    for target in targets:
        passes = f"-passes=ulpine-expand<target={target}>,default<O2>"
        opt = ["opt", f"-load-pass-plugin={plugin}", passes, *llc(target)[1:]]
        for write, commands in (
            (in_mlir, [expand(target), *TO_LLVM_IR]),
            (in_llvm, [opt]),
        ):
            source = "".join(write(*case) for case in CASES)
            assembly = pipe(source, *commands, llc(target)).decode()
            # AMD's back end would drop some loads, and store a constant.
            bodies = re.split(r"^(?:.*\.func )?b?f\d+x\d+[:(]", assembly, flags=re.M)[
                1:
            ]
            assert len(bodies) == len(CASES)
            assert not target.startswith("gfx") or all("flat_load" in b for b in bodies)


main(*sys.argv[1:])
