"""Takes every math intrinsic through the plugin and stock llc, and finds no call.

Usage: intrinsics.py PLUGIN TARGET
"""

import re
import sys

from ops import llc, pipe

UNARY = """sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10
    fabs floor ceil trunc rint nearbyint round roundeven canonicalize"""
BINARY = "pow atan2 copysign minnum maxnum minimum maximum minimumnum maximumnum"
# The result and the operands: T is the float type, I an i32 and L an i64.
SIGNATURES = {
    **dict.fromkeys(UNARY.split(), ("T", "T")),
    **dict.fromkeys([*BINARY.split(), "frem"], ("T", "TT")),
    **dict.fromkeys(["fma", "fmuladd"], ("T", "TTT")),
    **dict.fromkeys(["sincos", "sincospi", "modf"], ("{T, T}", "T")),
    **dict.fromkeys(["lround", "llround", "lrint", "llrint"], ("L", "T")),
    "frexp": ("{T, I}", "T"),
    "ldexp": ("T", "TI"),
    "powi": ("T", ["T", "i32"]),
}


def function(index, name, element, shape):
    def spell(text):
        types = {"T": element, "I": "i32", "L": "i64"}
        return re.sub("[TIL]", lambda letter: shape.format(types[letter[0]]), text)

    result, operands = SIGNATURES[name]
    result = spell(result)
    arguments = ", ".join(f"{spell(kind)} %x{i}" for i, kind in enumerate(operands))
    body = f"call {result} @llvm.{name}({arguments})"
    if name == "frem":
        body = f"frem {result} %x0, %x1"
    return f"""define {result} @{name}_{element}_{index}({arguments}) {{
  %y = {body}
  ret {result} %y
}}
"""


def main(plugin, target):
    is_gpu = target.startswith(("gfx", "sm_"))
    shapes = ["{}", "<2 x {}>"] if is_gpu else ["<vscale x 2 x {}>"]
    # llround takes no vectors, and SVE has too little bf16 for the plain ops.
    elements = ["half", "float", "double", *(["bfloat"] if is_gpu else [])]
    cases = [
        (name, element, shape)
        for name in SIGNATURES
        for element in elements
        for shape in shapes
        if (name != "llround" or shape == "{}") and (is_gpu or name != "canonicalize")
    ]
    text = "".join(function(index, *case) for index, case in enumerate(cases))
    expand = ["opt", f"-load-pass-plugin={plugin}", "-passes=ulpine-expand"]
    assembly = pipe(text, expand + llc(target)[1:], llc(target)).decode()
    assert all(f"{name}_{element}_" in assembly for name, element, _ in cases)
    call = re.search(r"^\s+(call\S*|s_swappc_b64|bl)\s|\.extern", assembly, re.M)
    assert not call, assembly[max(call.start() - 2000, 0) : call.end() + 80]


main(*sys.argv[1:])
