"""Under each compiler flag, the header keeps its bits or refuses to compile.

Usage: flags.py SCRATCH INCLUDE-FOLDER
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

SCRATCH, INCLUDE = Path(sys.argv[1]), sys.argv[2]
NAMES = ["expm1", "exp", "sin", "log1p", "rsqrt", "asin", "fast_rsqrt", "fast_tan"]
CALLS = [
    (f"ulpine_{n}{s}", t) for n in NAMES for s, t in (("f", "float"), ("", "double"))
]
HEADER = "#define ULPINE_REPRODUCIBLE\n#include <ulpine/math.h>\n"

# It needs no C library, so that it also runs under qemu.
ON_CPU = (
    """
volatile uint64_t raw[] = {0x3e112e0be826d695, 0x4056200000000000, 0x7ff0000000000000,
    0x8000000000000000, 0x7ff8000000000000, 0x3fe6a09e667f3bcd, 0x4090000000000001};
char output[7 * 8 * 16];
void test(void) {
  char *next = output;
  for (int i = 0; i < 7; ++i) {
    union { uint64_t bits; double value; } x = {raw[i]};
"""
    + "".join(
        f"{{ {t} y = {name}(({t})x.value);"
        " __builtin_memcpy(next, &y, sizeof y); next += 8; }\n"
        for name, t in CALLS
    )
    + "}}\nvoid (*const tests[])(void) = {test, 0};\n"
)
ON_GPU = "".join(
    f'extern "C" __attribute__((device, used)) {t} f{i}({t} x){{ return {name}(x); }}\n'
    for i, (name, t) in enumerate(CALLS)
)
REFUSAL = re.compile(r"ulpine/math.h (carries|needs each)|ulpine_math_h_cannot")


def compile_to(command, source, suffix=".c"):
    """The output's path, or None if the header refuses."""
    path, output = SCRATCH.with_suffix(suffix), SCRATCH.with_suffix(".out")
    path.write_text(source)
    words = [*command.split(), "-isystem", INCLUDE, "-w", path, "-o", output]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0 or REFUSAL.search(done.stderr), done.stderr
    return None if done.returncode else output


def on_cpu(command, before="", after=""):
    if not (obj := compile_to(f"{command} -c", before + HEADER + after + ON_CPU)):
        return None
    is_arm = "aarch64" in command
    program = SCRATCH.with_suffix(".exe")
    harness = Path(__file__).parents[1] / "EveryOp" / "harness.c"
    cross = f"{ARM} -nostdlib -static -Wl,-e,main" if is_arm else "clang -no-pie"
    link = [*cross.split(), "-fuse-ld=lld", f"-DOUTPUT_BYTES={7 * 8 * len(CALLS)}"]
    subprocess.run([*link, harness, obj, "-o", program], check=True)
    data = subprocess.check_output(["qemu-aarch64"] * is_arm + [program])
    kinds = [("f", 4), ("d", 8)] * (len(data) // 16)
    return [
        repr(memoryview(data[8 * i : 8 * i + size]).cast(kind)[0])
        for i, (kind, size) in enumerate(kinds)
    ]


def on_gpu(command):
    """A GPU's code cannot run here, so it must be the very same code."""
    output = compile_to(command, HEADER + ON_GPU, ".cu")
    # The guards against fusion hold without PTX's rounding mode too.
    text = output and re.sub(r"(add|sub|mul)\.rn", r"\1", output.read_text())
    return text and re.findall(r"^\t([a-z][\w.]+)", text, re.M)


ARM = "clang --target=aarch64-linux-gnu -ffreestanding"
X86 = "-march=x86-64-v3"
PARTS = ["-fno-signed-zeros", "-freciprocal-math", "-funsafe-math-optimizations"]
CLANG = [*PARTS, "-fno-honor-infinities", "-fno-honor-nans", "-fapprox-func"]
CLANG += ["-ffp-contract=fast", "-ffp-model=fast"]
GCC = [*PARTS, "-mfpmath=387", "-mfpmath=both", "-fsingle-precision-constant"]
FAST = '#pragma GCC optimize("fast-math")\n'

wanted = on_cpu(f"clang {X86} -O2")
assert wanted[0] == "9.999999717180685e-10" and wanted[2 * len(CALLS) + 4] == "nan"
for compiler, flags in [
    (f"clang {X86}", [*CLANG, "-ffp-eval-method=double"]),
    (ARM, CLANG),
    (f"gcc {X86}", GCC),
]:
    assert on_cpu(f"{compiler} -O0") == on_cpu(f"{compiler} -O3") == wanted
    for flag in flags:
        for level in "-O0", "-O2":
            assert on_cpu(f"{compiler} {level} {flag}") in (wanted, None), (
                compiler,
                level,
                flag,
            )
for compiler in f"gcc {X86} -O2", f"gcc {X86} -O0":
    for place in "before", "after":
        assert on_cpu(compiler, **{place: FAST}) in (wanted, None), (compiler, place)
# A release took this flag, so it is not refused.
assert on_cpu(f"clang {X86} -O2 -funsafe-math-optimizations") == wanted

DEVICE = "-O3 -nogpulib -nogpuinc --cuda-device-only -S"
HIP = ["-fno-hip-fp32-correctly-rounded-divide-sqrt"]
for compiler, flags in [
    (f"clang -x hip --offload-arch=gfx942 {DEVICE}", CLANG + HIP),
    (f"clang -x cuda --offload-arch=sm_80 {DEVICE}", CLANG),
]:
    wanted = on_gpu(f"{compiler} -ffp-contract=off")
    assert wanted and on_gpu(compiler) == wanted, compiler
    for flag in flags:
        assert on_gpu(f"{compiler} {flag}") in (wanted, None), (compiler, flag)
if shutil.which("nvcc"):
    nvcc = "nvcc -arch=sm_90 -cubin"
    assert compile_to(nvcc, HEADER, ".cu")
    for flag in "--use_fast_math", "-ftz=true", "-prec-div=false":
        assert not compile_to(f"{nvcc} {flag}", HEADER, ".cu"), flag
