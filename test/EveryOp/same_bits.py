"""Runs every op through stock tools in several ways; the bits must not differ.

Usage: same_bits.py SCRATCH CPU TYPE...

CPU is an x86 processor with AVX-512, or "others" for all the other targets.
"""

import sys

from ops import OPS, TO_LLVM_IR, expand_for_host, llc, pipe
from running import compare, declare_arrays, fixed_step, link, loops, plain, run

X86, ARM = "x86-64-v3", "neoverse-v2"
# The target of the expansion, the CPU that runs it, the lanes and the level.
REFERENCE = (X86, X86, 1, 0)
OTHERS = [
    (X86, X86, 8, 3),
    ("portable", X86, 1, 3),
    ("gfx942", X86, 1, 3),
    ("sm_90", X86, 1, 3),
    (ARM, ARM, 1, 0),
    (ARM, ARM, 4, 3),
]


def run_variant(scratch, elements, cases, target, cpu, lanes, level):
    shape = "{}" if lanes == 1 else f"vector<{lanes}x{{}}>"
    functions = loops(cases, shape, plain(shape), fixed_step(lanes))
    obj = pipe(
        declare_arrays(elements) + functions,
        expand_for_host(target),
        *TO_LLVM_IR,
        ["opt", f"-O{level}", *llc(cpu)[1:]],
        llc(cpu, f"-O{level}", "-fp-contract=fast", "-filetype=obj"),
    )
    program = link(scratch, obj, cases, cpu == ARM)
    return run(["qemu-aarch64", program] if cpu == ARM else [program], cases)


def main(scratch, cpu, *elements):
    cases = [(op, element) for op in OPS for element in elements]
    expected = run_variant(scratch, elements, cases, *REFERENCE)
    variants = OTHERS if cpu == "others" else [(cpu, cpu, 1, 3), (cpu, cpu, 16, 3)]
    for variant in variants:
        compare(
            variant, cases, run_variant(scratch, elements, cases, *variant), expected
        )


main(*sys.argv[1:])
