"""The everyday spellings of each function give equal bits through every way in.

A case is a meaning, written with Ulpine's functions, and its spellings in C++.
In those, T is float or double, and @ is the suffix f or nothing.
"""

import ast
import ctypes
import math
import platform
import re
import subprocess
from typing import NamedTuple

import numpy as np
import pytest
from support import BUILD, bits

import ulpine

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="for x86-64")

TYPES = {"f32": ("float", "f", np.float32), "f64": ("double", "", np.float64)}
UNARY = """exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh
    asinh acosh atanh erf erfc cbrt lgamma tgamma"""
OPS = {"pow": "math.powf", "sub": "arith.subf", "div": "arith.divf"}
OPS |= {name: f"ulpine.{name}" for name in ("exp10", "hypot", "lgamma", "tgamma")}


class Case(NamedTuple):
    meaning: str
    spellings: list[str]
    is_constant: bool = False


def spelled(name, operands, *others):
    """By C's name, as a builtin, and by C++'s."""
    callees = [f"{name}@", f"__builtin_{name}@", f"std::{name}"]
    typed = re.sub(r"-?[\d.]+", r"T(\g<0>)", operands)
    return Case(f"{name}({operands})", [f"{c}({typed})" for c in callees] + [*others])


def constant_call(name, operands="{}"):
    """At an operand where the C library of this machine rounds otherwise, if any."""
    values = [i / 64 for i in range(1, 4096)]
    arguments = np.array([ast.literal_eval(operands.format(x) + ",") for x in values])
    ours = getattr(ulpine, name)(*arguments.T)
    theirs = [getattr(math, name)(*row) for row in arguments]
    value = values[np.argmax(ours != theirs)]
    return spelled(name, operands.format(value))._replace(is_constant=True)


CASES = [
    *(spelled(name, "x") for name in UNARY.split()),
    *(spelled(name, "x, y") for name in ("atan2", "hypot", "pow")),
    Case("exp10(x)", ["exp10@(x)", "__builtin_exp10@(x)", "pow@(10, x)"]),
    Case("sub(sin(x), cos(x))", ["sin@(x) - cos@(x)", "(sincos@(x, &s, &c), s - c)"]),
    Case("div(sin(x), cos(x))", ["sin@(x) / cos@(x)"]),
    Case("div(1, sqrt(x))", ["1 / sqrt@(x)", "1 / std::sqrt(x)"]),
    Case("exp(log(x))", ["exp@(log@(x))"]),
    Case("sin(sub(0, x))", ["sin@(0 - x)"]),
    Case("exp2(n)", ["exp2@(n)", "pow@(2, n)", "ldexp@(1, n)"]),
    Case("pow(x, n)", ["pow@(x, (T)n)"]),
    spelled("pow", "x, 2", "x * x"),
    spelled("pow", "x, 1", "x"),
    spelled("pow", "x, -1", "1 / x"),
    spelled("pow", "x, 0.5", "x == -INFINITY ? -x : sqrt@(x) + 0"),
    spelled("pow", "2, x", "exp2@(x)"),
    spelled("pow", "10, x"),
    *(Case(f"pow(x, {y})", [f"pow@(x, {y})"]) for y in (0, 3, -2, -0.5, 1.5)),
    *(Case(f"pow({x}, x)", [f"pow@({x}, x)"]) for x in (1, 3)),
    *(constant_call(name) for name in ("exp", "log", "sin", "tanh", "cbrt")),
    constant_call("pow", "{}, 1.75"),
]
MOST_SPELLINGS = max(len(case.spellings) for case in CASES)

DRIVER = f"""
#define RUN(T) void run_##T(void (*f)(T, T, int, T *), T *x, T *y, int *n, T *out, \
    int count) {{ while (count--) f(*x++, *y++, *n++, out), out += {MOST_SPELLINGS}; }}
RUN(float) RUN(double)
"""


def in_cpp(spell, preamble):
    text = preamble
    for element, (real, suffix, _) in TYPES.items():
        for index, case in enumerate(CASES):
            stores = "".join(
                f"out[{i}] = {spelling.replace('@', suffix)};"
                for i, spelling in enumerate(spell(case))
            )
            text += f"""
void {element}_{index}({real} x, {real} y, int n, {real} *out) {{
  typedef {real} T; T s, c; {stores} }}"""
    return text


def with_header(case):
    """Its sqrt and its arithmetic are C's."""
    return [
        re.sub(r"\b(?!sqrt|sub|div)(\w+)\(", r"ulpine_\1(", case.meaning).replace(
            "(", "@("
        )
    ]


def in_mlir(element, index, case):
    lines = [f"%n = arith.sitofp %i : i32 to {element}"]

    def write(node):
        if isinstance(node, ast.Name):
            return f"%{node.id}"
        if isinstance(node, ast.Call):
            op = OPS.get(node.func.id, f"math.{node.func.id}")
            text = f"{op} {', '.join(map(write, node.args))}"
        else:
            text = f"arith.constant {float(ast.literal_eval(node))}"
        lines.append(f"%{len(lines)} = {text} : {element}")
        return f"%{len(lines) - 1}"

    result = write(ast.parse(case.meaning, mode="eval").body)
    body = "\n".join(lines)
    return f"""func.func @{element}_{index}(
    %x: {element}, %y: {element}, %i: i32, %out: !llvm.ptr) {{
{body}
llvm.store {result}, %out : {element}, !llvm.ptr
return
}}
"""


def draw_operands(dtype):
    """Each pair of the values that compilers know, and then everyday ones."""
    known = [0, -0.0, 0.5, 1, -1, 2, 3, -2, 10, np.inf, -np.inf, np.nan, 1e-40, 1e30]
    generator = np.random.default_rng(20)
    drawn = generator.normal(size=(2, 2000)) * 4.0 ** generator.integers(-1, 3, 2000)
    x, y = np.hstack([np.reshape(np.meshgrid(known, known), (2, -1)), drawn])
    return x.astype(dtype), y.astype(dtype), generator.integers(-9, 10, x.size, "i4")


OPERANDS = {element: draw_operands(dtype) for element, (_, _, dtype) in TYPES.items()}


def run_way(folder, source, command, libraries=""):
    """The results of each type and case. With no library, no call may be left."""
    (folder / "driver.c").write_text(DRIVER)
    link = "clang-22 -shared -fuse-ld=lld -Wl,-z,defs,-Bsymbolic driver.c cases.o"
    line = f"{command} -o cases.o && {link} {libraries} -o cases.so"
    subprocess.run(line, shell=True, input=source, text=True, cwd=folder, check=True)
    library = ctypes.CDLL(folder / "cases.so")
    results = {}
    for element, (real, _, dtype) in TYPES.items():
        for index in range(len(CASES)):
            out = np.zeros((OPERANDS[element][0].size, MOST_SPELLINGS), dtype)
            arrays = [array.ctypes for array in (*OPERANDS[element], out)]
            library[f"run_{real}"](library[f"{element}_{index}"], *arrays, len(out))
            results[element, index] = out.T
    return results


def assert_same(results, wanted, by_meaning=False, with_constants=True):
    differences = []
    for (element, index), rows in results.items():
        case, expected = CASES[index], wanted[element, index][0]
        spellings = [case.meaning] if by_meaning else case.spellings
        for spelling, row in zip(spellings, rows, strict=False):
            wrong = np.flatnonzero(bits(row) != bits(expected))
            if wrong.size and (with_constants or not case.is_constant):
                x, y, n = (operand[wrong[0]] for operand in OPERANDS[element])
                differences.append(
                    f"{spelling} in {element} differs {wrong.size} times; at x={x} "
                    f"y={y} n={n} it is {row[wrong[0]]}, not {expected[wrong[0]]}"
                )
    assert not differences, "\n".join(differences)


FLAGS = f"-march=x86-64-v3 -fPIC -fno-math-errno -w -I{BUILD}/include -c"
COMPILE = f"{BUILD}/bin/ulpine compile - --require-all --emit obj"
SOURCE = in_cpp(lambda case: case.spellings, '#include <cmath>\nextern "C" {') + "}"
WITH_HEADER = in_cpp(
    with_header,
    """#include <ulpine/math.h>
    #define sub(a, b) (a - b)
    #define div(a, b) (a / b)
    #define subf sub
    #define divf div
    #define sqrt __builtin_sqrt
    #define sqrtf __builtin_sqrtf""",
)
at_each_level = pytest.mark.parametrize("level", ["-O0", "-O2"])


@pytest.fixture(scope="module")
def wanted(tmp_path_factory):
    """The header at -O0, where no compiler knows a function or an operand."""
    folder = tmp_path_factory.mktemp("wanted")
    return run_way(folder, WITH_HEADER, f"clang-22 -O0 {FLAGS} -x c -")


def test_the_header_optimised(wanted, tmp_path):
    results = run_way(tmp_path, WITH_HEADER, f"clang-22 -O2 {FLAGS} -x c -")
    assert_same(results, wanted, by_meaning=True)


@at_each_level
def test_the_plugin(level, wanted, tmp_path):
    plugin = f"-fpass-plugin={BUILD}/lib/ulpine-llvm.so"
    command = f"clang-22 {level} {plugin} {FLAGS} -x c++ -"
    assert_same(run_way(tmp_path, SOURCE, command), wanted)


@at_each_level
def test_llvm_ir(level, wanted, tmp_path):
    """Clang's optimiser has folded the calls of constants before Ulpine sees them."""
    command = f"clang-22 {level} {FLAGS} -x c++ - -emit-llvm -o - | {COMPILE} {level}"
    results = run_way(tmp_path, SOURCE, command)
    assert_same(results, wanted, with_constants=level == "-O0")


@at_each_level
def test_mlir(level, wanted, tmp_path):
    source = "".join(in_mlir(t, *case) for t in TYPES for case in enumerate(CASES))
    results = run_way(tmp_path, source, f"{COMPILE} {level} --target x86-64-v3")
    assert_same(results, wanted, by_meaning=True)


@pytest.mark.parametrize("compiler", ["clang-22", "gcc"])
@at_each_level
def test_the_libm(compiler, level, wanted, tmp_path):
    """A compiler folds the calls of constants with its own library."""
    command = f"{compiler} {level} {FLAGS} -x c++ -"
    results = run_way(tmp_path, SOURCE, command, f"{BUILD}/lib/libulpine-libm.a -lm")
    assert_same(results, wanted, with_constants=False)


@pytest.mark.parametrize("element", TYPES)
def test_python(element, wanted):
    names = vars(ulpine) | {"sub": lambda a, b: a - b, "div": lambda a, b: a / b}
    indices = [index for index, case in enumerate(CASES) if not case.is_constant]

    @ulpine.trace(type=element, vec=1)
    def meanings(x, y, n):
        operands = {"x": x, "y": y, "n": n}
        return tuple(eval(CASES[i].meaning, names, operands) for i in indices)

    x, y, n = OPERANDS[element]
    rows = zip(indices, meanings(x, y, n.astype(x.dtype)), strict=True)
    assert_same({(element, i): [row] for i, row in rows}, wanted, by_meaning=True)
