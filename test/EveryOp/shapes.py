"""Runs ops in every shape and place, and compares each lane with scalar code.

Usage: shapes.py SCRATCH
"""

import re
import sys

from ops import OPS, TO_LLVM_IR, expand, expand_for_host, llc, pipe
from running import compare, declare_arrays, fixed_step, link, loops, plain, run

ELEMENTS = ["f32", "f64", "f16", "bf16"]
NAMES = ["math.sincos", "math.powf", "math.fpowi", "math.isinf", "ulpine.gelu"]
CASES = [(op, element) for op in OPS if op.name in NAMES for element in ELEMENTS]
X86, ARM = "x86-64-v3", "neoverse-v2"
EIGHT = "vector<8x{}>"
BUFFERIZE = [
    "mlir-opt",
    "--one-shot-bufferize",
    "--convert-linalg-to-loops",
    "--convert-vector-to-scf",
    "--lower-affine",
]


def wrapped(op, element, outer, inner, into, back, apply=None):
    """Converts each operand to `inner`, applies the op, and converts back."""

    def convert(template, kinds, old, new):
        return "".join(
            template.format(
                old=f"{old}{i}",
                new=f"{new}{i}",
                outer=op.types(kind, element, outer)[0],
                inner=op.types(kind, element, inner)[0],
                element=op.types(kind, element)[0],
            )
            for i, kind in enumerate(kinds)
        )

    body = re.sub(r"%([xy]\d)", r"%inner.\1", apply or op.apply(element, inner))
    before = convert(into, op.operands, "%x", "%inner.x")
    after = convert(back, op.results, "%inner.y", "%y")
    return f"{before}\n{body}\n{after}"


def reshaped(outer, inner):
    into = "{new} = vector.shape_cast {old} : {outer} to {inner}\n"
    back = "{new} = vector.shape_cast {old} : {inner} to {outer}\n"
    return lambda op, element: wrapped(op, element, outer, inner, into, back)


def rank_zero(op, element):
    into = "{new} = vector.broadcast {old} : {outer} to {inner}\n"
    back = "{new} = vector.extract {old}[] : {outer} from {inner}\n"
    return wrapped(op, element, "{}", "vector<{}>", into, back)


def through_tensor(shape, make_apply=lambda op, element: None):
    lanes = [f"{{new}}.{i}" for i in range(8)]
    into = "".join(
        f"{lane} = vector.extract {{old}}[{i}] : {{element}} from {{outer}}\n"
        for i, lane in enumerate(lanes)
    )
    into += f"{{new}}.t = tensor.from_elements {', '.join(lanes)} "
    into += ": tensor<2x4x{element}>\n"
    into += "{new} = tensor.cast {new}.t : tensor<2x4x{element}> to {inner}\n"
    back = "".join(f"{{new}}.c{i} = arith.constant {i} : index\n" for i in range(4))
    back += "".join(
        f"{lane} = tensor.extract {{old}}[{{new}}.c{i // 4}, {{new}}.c{i % 4}] "
        ": {inner}\n"
        for i, lane in enumerate(lanes)
    )
    back += f"{{new}} = vector.from_elements {', '.join(lanes)} : {{outer}}\n"
    return lambda op, element: wrapped(
        op, element, EIGHT, shape, into, back, make_apply(op, element)
    )


def generic(op, element):
    inputs, outputs = (
        op.types(k, element, "tensor<2x4x{}>") for k in (op.operands, op.results)
    )

    def listed(prefix, items):
        return ", ".join(f"%{prefix}{i}" for i in range(len(items)))

    scalars = [f"%e.x{i}: {t}" for i, t in enumerate(op.types(op.operands, element))]
    scalars += [f"%old{i}: {t}" for i, t in enumerate(op.types(op.results, element))]
    maps = ", ".join(["affine_map<(i, j) -> (i, j)>"] * len(scalars))
    empties = "".join(
        f"%empty{i} = tensor.empty() : {t}\n" for i, t in enumerate(outputs)
    )
    return f"""{empties}{listed("y", outputs)} = linalg.generic
{{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}}
ins({listed("x", inputs)} : {", ".join(inputs)})
outs({listed("empty", outputs)} : {", ".join(outputs)}) {{
^body({", ".join(scalars)}):
{op.apply(element).replace("%", "%e.")}
linalg.yield {listed("e.y", outputs)} : {", ".join(op.types(op.results, element))}
}} -> ({", ".join(outputs)})"""


def scalable_step(lanes):
    return f"""%scale = "llvm.intr.vscale"() : () -> i64
%lanes = arith.constant {lanes} : i64
%step = arith.muli %scale, %lanes : i64"""


def build(scratch, expanded, cpu, *before):
    obj = pipe(expanded, *before, *TO_LLVM_IR, llc(cpu, "-filetype=obj"))
    return link(scratch, obj, CASES, cpu == ARM)


def main(scratch):
    arrays = declare_arrays(ELEMENTS)
    scalar = loops(CASES, "{}", plain("{}"), fixed_step(1))
    expected = run([build(scratch, pipe(arrays + scalar, expand(X86)), X86)], CASES)

    def check(what, expanded, *before):
        assert b"ulpine." not in expanded and b"math.powf" not in expanded
        compare(
            what, CASES, run([build(scratch, expanded, X86, *before)], CASES), expected
        )

    for what, shape, lanes, body, *before in [
        ("0-d", "{}", 1, rank_zero),
        ("1-d", EIGHT, 8, plain(EIGHT)),
        ("2-d", EIGHT, 8, reshaped(EIGHT, "vector<2x4x{}>")),
        ("3-d", EIGHT, 8, reshaped(EIGHT, "vector<2x2x2x{}>")),
        ("static tensor", EIGHT, 8, through_tensor("tensor<2x4x{}>"), BUFFERIZE),
        ("dynamic tensor", EIGHT, 8, through_tensor("tensor<?x?x{}>"), BUFFERIZE),
        (
            "linalg.generic",
            EIGHT,
            8,
            through_tensor("tensor<2x4x{}>", generic),
            BUFFERIZE,
        ),
    ]:
        check(
            what,
            pipe(arrays + loops(CASES, shape, body, fixed_step(lanes)), expand(X86)),
            *before,
        )

    in_llvm = scalar.replace("func.func", "llvm.func").replace(
        "\nreturn", "\nllvm.return"
    )
    check("llvm.func", pipe(arrays + in_llvm, expand(X86)))

    # These two are expanded in their place, and then moved into functions.
    in_gpu = scalar.replace("func.func", "gpu.func").replace("\nreturn", "\ngpu.return")
    module = f"gpu.module @m {{{arrays}{in_gpu}}}"
    text = pipe(module, expand_for_host("sm_90")).decode()
    text = text[text.index("gpu.module") : text.rindex("}")]
    text = (
        text.replace("gpu.module @m", "module")
        .replace("gpu.func", "func.func")
        .replace("gpu.return", "func.return")
    )
    check("gpu.func", text.encode())

    functions = ""
    for index, body in enumerate(
        re.findall(r"\(\) \{\n(.*?)return\n\}", scalar, re.DOTALL)
    ):
        text = pipe(arrays + body, expand(X86)).decode()
        ops = text[text.index("%") : text.rindex("}")]
        functions += f"func.func @case{index}() {{{ops} return }}\n"
    check("no function", (arrays + functions).encode())

    for what, shape, lanes, body in [
        ("scalable", "vector<[4]x{}>", 4, plain("vector<[4]x{}>")),
        (
            "2-d scalable",
            "vector<[8]x{}>",
            8,
            reshaped("vector<[8]x{}>", "vector<2x[4]x{}>"),
        ),
    ]:
        text = arrays + loops(CASES, shape, body, scalable_step(lanes))
        program = build(scratch, pipe(text, expand(ARM)), ARM)
        for length in (16, 64):
            cpu = f"max,sve-default-vector-length={length}"
            compare(
                f"{what}, {length} bytes",
                CASES,
                run(["qemu-aarch64", "-cpu", cpu, program], CASES),
                expected,
            )


main(sys.argv[1])
