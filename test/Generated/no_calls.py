"""Takes every op to machine code with stock tools, and finds no call.

Usage: no_calls.py SCRATCH TARGET ROUTE TYPE...
ROUTE is `plain`, or `gpu` for the stock GPU conversion of a gpu.module.
"""

import re
import sys

from ops import OPS, TO_LLVM_IR, expand, llc, pipe

CALLS = r"^\s+(callq?|call\.uni|s_swappc_b64|bl|blr)\s|^\s+(jmp|b)\s+[^.\s]|\.extern"


def function(op, element, shape, keyword):
    """Operands and results go through memory, as in a kernel."""
    lines = []
    for i, type_ in enumerate(op.types(op.operands, element, shape)):
        lines.append(f"%x{i} = memref.load %in{i}[] : memref<{type_}>")
    lines.append(op.apply(element, shape))
    for i, type_ in enumerate(op.types(op.results, element, shape)):
        lines.append(f"memref.store %y{i}, %out{i}[] : memref<{type_}>")
    parameters = ", ".join(
        f"%{name}{i}: memref<{type_}>"
        for name, kinds in (("in", op.operands), ("out", op.results))
        for i, type_ in enumerate(op.types(kinds, element, shape))
    )
    name = f"{op.label}_{element}_{len(shape)}"
    kernel, end = ("kernel", "gpu.return") if keyword == "gpu" else ("", "return")
    body = "\n".join([*lines, end])
    return f"{keyword}.func @{name}({parameters}) {kernel} {{\n{body}\n}}\n"


def lower_gpu_module(functions, target):
    """The pass gets the target from the module."""
    is_amd = target.startswith("gfx")
    dialect = "rocdl" if is_amd else "nvvm"
    text = pipe(
        f'gpu.module @m [#{dialect}.target<chip = "{target}">] {{\n{functions}}}',
        ["ulpine-opt", "--ulpine-expand"],
        [
            "mlir-opt",
            "--convert-scf-to-cf",
            f"--convert-gpu-to-{dialect}" + (f"=chipset={target}" if is_amd else ""),
            "--convert-math-to-llvm",  # The NVVM conversion skips integer ops.
            "--reconcile-unrealized-casts",
        ],
    ).decode()
    text = re.sub(r"gpu\.module @m .*\{\n", "module {\n", text)
    body = text[text.index("module {", 1) : text.rindex("}")]
    return pipe(body, TO_LLVM_IR[1])


def main(scratch, target, route, *elements):
    is_gpu = target.startswith(("gfx", "sm_"))
    shapes = ["{}"] if is_gpu else ["{}", "vector<4x{}>"]
    cases = [(op, e, shape) for op in OPS for e in elements for shape in shapes]
    keyword = "gpu" if route == "gpu" else "func"
    functions = "".join(function(*case, keyword) for case in cases)
    if route == "gpu":
        ir = lower_gpu_module(functions, target)
    else:
        ir = pipe(functions, expand(target), *TO_LLVM_IR)

    assembly = pipe(ir, llc(target)).decode()
    assert all(f"{op.label}_{element}_" in assembly for op, element, _ in cases)
    call = re.search(CALLS, assembly, re.MULTILINE)
    assert not call, assembly[max(call.start() - 2000, 0) : call.end() + 80]
    if target.startswith("gfx"):
        assert set(re.findall(r"; ScratchSize: (\d+)", assembly)) == {"0"}
    if target.startswith("sm_"):
        assert ".local" not in assembly
        with open(f"{scratch}.ptx", "w") as file:
            file.write(assembly)
    else:
        triple, cpu = llc(target)[1:3]
        pipe(
            assembly,
            [
                "llvm-mc",
                triple.replace("-m", "-", 1),
                cpu,
                "-filetype=obj",
                "-o",
                scratch,
            ],
        )
        undefined = pipe(b"", ["llvm-nm", "--undefined-only", scratch])
        assert not undefined, undefined


main(*sys.argv[1:])
