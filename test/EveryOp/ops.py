"""Every op of the math and ulpine dialects, as MLIR text."""

import json
import subprocess
from dataclasses import dataclass

WIDTHS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64, "f8E4M3FN": 8, "f8E5M2": 8}
STOCK_LOWERING = [
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]


@dataclass(frozen=True)
class Op:
    name: str
    operands: str = "f"  # f for a float, i for an integer as wide, n for i32, b for i1
    results: str = "f"

    @property
    def label(self):
        return self.name.replace(".", "_")

    def types(self, kinds, element, shape="{}"):
        spelled = {"f": element, "i": f"i{WIDTHS[element]}", "n": "i32", "b": "i1"}
        return [shape.format(spelled[kind]) for kind in kinds]

    def apply(self, element, shape="{}"):
        """Defines %y0... from %x0..."""
        operands = ", ".join(f"%x{i}" for i in range(len(self.operands)))
        results = ", ".join(f"%y{i}" for i in range(len(self.results)))
        inputs = ", ".join(self.types(self.operands, element, shape))
        outputs = ", ".join(self.types(self.results, element, shape))
        return f'{results} = "{self.name}"({operands}) : ({inputs}) -> ({outputs})'


def named(dialect, names, *signature):
    return [Op(f"{dialect}.{name}", *signature) for name in names.split()]


RECORDS = json.loads(subprocess.check_output(["ulpine-records"]))
OPS = [
    *(Op(record["op"], record["operands"], record["results"]) for record in RECORDS),
    *named("math", "absi ctlz cttz ctpop", "i", "i"),
    Op("math.ipowi", "ii", "i"),
]
VENDOR_ONLY_OPS = [
    *named("ulpine", "bessel_j0 bessel_j1 bessel_y0 bessel_y1"),
    *named("ulpine", "norm3d rnorm3d", "fff"),
    *named("ulpine", "norm4d rnorm4d", "ffff"),
]
ONLY_IN = {
    "libdevice": named("ulpine", "bessel_jn bessel_yn", "nf"),
    "ocml": [Op("ulpine.rootn", "fn")],
}


def memory_function(op, element, shape, keyword):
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


def pipe(data, *commands):
    """Feeds bytes or text through each command in turn."""
    data = data.encode() if isinstance(data, str) else data
    for command in commands:
        data = subprocess.run(
            [str(word) for word in command],
            input=data,
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
    return data


def expand(target, *options):
    return ["ulpine-opt", " ".join([f"--ulpine-expand=target={target}", *options])]


def expand_for_host(target):
    """A GPU's estimates cannot run here; test/Gpu interprets the recipes with them."""
    is_gpu = target.startswith(("gfx", "sm_"))
    return expand(target, *["reproducible=true"] * is_gpu)


def llc(target, *flags):
    if target.startswith("gfx"):
        triple = "amdgcn-amd-amdhsa"
    elif target.startswith("sm_"):
        triple = "nvptx64-nvidia-cuda"
    elif target.startswith(("x86", "cooperlake")):
        triple = "x86_64-linux-gnu"
    else:
        triple = "aarch64-linux-gnu"
    return ["llc", f"-mtriple={triple}", f"-mcpu={target}", *flags]


TO_LLVM_IR = [["mlir-opt", *STOCK_LOWERING], ["mlir-translate", "--mlir-to-llvmir"]]
