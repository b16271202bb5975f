"""No pass crashes, or leaves invalid IR, whatever the shape or the place of an op."""

import subprocess

from ops import OPS, Op, pipe

# One op of each signature, those that stock MLIR may lower, and one with a branch.
NAMES = "sin sincos powf fpowi fma floor copysign isnan isfinite ipowi absi ctlz"
SAMPLE = [op for op in OPS if op.name.removeprefix("math.") in NAMES.split()]
SAMPLE += [Op("arith.remf", "ff")]
CONVERSIONS = [
    ("truncf", "toward_zero", "f32", "f16"),
    ("truncf", "", "f64", "bf16"),
    ("extf", "", "f8E4M3FN", "f32"),
    ("sitofp", "", "i64", "bf16"),
    ("fptoui", "", "f8E5M2", "i16"),
]
FIXED = ["vector<{}>", "vector<1x{}>", "vector<2x2x{}>", "vector<2x1x3x{}>"]
SCALABLE = ["vector<[4]x{}>", "vector<2x[4]x{}>"]
TENSORS = ["tensor<{}>", "tensor<0x{}>", "tensor<?x3x{}>"]
UNCOUNTABLE = ["vector<[2]x[4]x{}>", "vector<[2]x4x{}>", "tensor<*x{}>"]

FUNCTION = "func.func @f{n}({inputs}) -> ({types}) {{ {op}\nreturn {names} : {types} }}"
PLACES = [
    '{sources}\n{op}\n"my.use"({names}) : ({types}) -> ()',
    '"my.region"() ({{ ^entry({inputs}): {op}\n"my.end"() : () -> () }}) : () -> ()',
    """func.func @f({inputs}) {{
        "my.region"() ({{ {op}\n"my.end"() : () -> () }}) : () -> ()\nreturn }}""",
    "gpu.module @m {{ gpu.func @f({inputs}) {{ {op}\ngpu.return }} }}",
]
PASSES = [
    "--ulpine-raise",
    *(
        f"--ulpine-expand=keep-unsupported=true target={target}"
        for target in ("portable", "neoverse-v2", "gfx942", "sm_90")
    ),
    *(
        f"--ulpine-to-vendor=keep-unsupported=true library={library}"
        for library in ("libm", "ocml", "libdevice")
    ),
]


def list_ops(shape, element):
    """Each op's text, its operands' types and its results' types."""
    for op in SAMPLE:
        types = (op.types(kinds, element, shape) for kinds in (op.operands, op.results))
        yield op.apply(element, shape), *types
    for name, mode, *elements in [] if "*" in shape else CONVERSIONS:
        old, new = map(shape.format, elements)
        yield f"%y0 = arith.{name} %x0 {mode} : {old} to {new}", [old], [new]


def write(place, ops):
    for n, (op, inputs, results) in enumerate(ops):
        yield place.format(
            n=n,
            op=op,
            inputs=", ".join(f"%x{i}: {type}" for i, type in enumerate(inputs)),
            sources="\n".join(
                f'%x{i} = "my.source"() : () -> {type}' for i, type in enumerate(inputs)
            ),
            names=", ".join(f"%y{i}" for i in range(len(results))),
            types=", ".join(results),
        )


def check_passes():
    shapes = FIXED + SCALABLE + TENSORS + UNCOUNTABLE
    ops = [op for shape in shapes for op in list_ops(shape, "f32")]
    ops += list_ops("vector<2x2x{}>", "bf16")
    parts = list(write(FUNCTION, ops))
    scalars = list(list_ops("{}", "f32"))
    complex = ["complex<f32>"]
    scalars.append(("%y0 = complex.exp %x0 : complex<f32>", complex, complex))
    for place in PLACES:
        parts += write(place, scalars)
    text = "".join(f"module {{ {part} }}\n" for part in parts)
    for option in PASSES:
        command = ["ulpine-opt", "--allow-unregistered-dialect", option]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        errors = [line for line in done.stderr.splitlines() if "error" in line]
        assert done.returncode == 0, (option, errors[:5], done.stderr[-2000:])


def check_compiler():
    for target, shapes in [
        ("x86-64-v3", FIXED + TENSORS),
        ("neoverse-v2", SCALABLE),
        ("gfx942", FIXED[:3]),
        ("sm_90", FIXED[:3]),
    ]:
        ops = [op for shape in shapes for op in list_ops(shape, "f32")]
        text = "\n".join(write(FUNCTION, ops))
        options = ["--require-all", "-O0", "--emit=llvm", f"--target={target}"]
        pipe(text, ["ulpine", "compile", "-", *options])


check_passes()
check_compiler()
