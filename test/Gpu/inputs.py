"""Inputs that reach every path of a kernel."""

import itertools
import re

import ml_dtypes
import numpy as np
from interpreters.floats import bits
from support import DTYPES

SPECIAL_INTEGERS = [0, 1, -1, 2, -2, 3, -3, 127, -149, 1024, 2**24 + 1, -(2**31)]
# The nearest to a multiple of pi / 2, in f32 and in f64.
HARD_ANGLES = [np.ldexp(16367173.0, 72), np.ldexp(6381956970095103.0, 797), 1e22]


def with_both_signs(x):
    return np.concatenate([x, (bits(x) ^ 1 << 8 * x.itemsize - 1).view(x.dtype)])


def special_values(dtype):
    if dtype.kind in "ib":
        return np.array(SPECIAL_INTEGERS if dtype.kind == "i" else [0, 1], dtype)
    info = ml_dtypes.finfo(dtype)
    tiny, least, most = map(float, (info.tiny, info.smallest_subnormal, info.max))
    x = [0, least, 3 * least, tiny - least, tiny, float(info.eps), 0.25, 0.5]
    x += [1 - float(info.epsneg), 1, 1 + float(info.eps), 1.5, 2, 2.5, 3, 10, 1001]
    x = np.array([*x, 2.0**info.nmant + 1, most / 2, most, np.nan, np.inf], dtype)
    signalling_nan = (bits(x[-1:]) + 1).view(dtype)
    return with_both_signs(np.append(x, signalling_nan))


def edge_values(dtype, ir):
    """Both sides of each constant in `ir`, of binades, and of overflow.

    In 16 bits, every value.
    """
    if dtype.kind in "ib":
        return special_values(dtype)
    if dtype.itemsize == 2:
        return np.arange(2**16, dtype="u2").view(dtype)
    info = ml_dtypes.finfo(dtype)
    words = re.findall(r"0x([0-9A-F]{16})\b", ir)
    constants = {np.uint64(int(word, 16)).view("f8") for word in words}
    constants |= set(map(float, re.findall(r"\d\.\d+e[-+]\d+", ir)))
    limits = [
        abs(log(float(value))) + shift
        for value in (info.max, info.tiny, info.smallest_subnormal)
        for log in (np.log, np.log2, np.log10)
        for shift in (0, np.log(2), 1)
    ]
    exponents = np.linspace(info.minexp - info.nmant, info.maxexp - 1, 280)
    centres = [
        np.sort(list(constants)),
        limits,
        np.ldexp(1.0, np.unique(exponents.astype(int))),
        HARD_ANGLES,
        np.arange(1, 65) * np.pi / 4,
        np.arange(40) / 2,
    ]
    x = bits(np.abs(np.concatenate(centres)).astype(dtype))
    return with_both_signs(np.concatenate([x - 1, x, x + 1]).view(dtype))


def random_values(dtype, count, random):
    if dtype.kind == "b":
        return random.random(4 * count) < 0.5
    parts = [
        random.uniform(-1, 1, count),
        random.normal(0, 5, count),
        random.choice([-1, 1, 1], count) * 2 ** random.uniform(-20, 20, count),
    ]
    any_bits = np.frombuffer(random.bytes(count * dtype.itemsize), dtype)
    return np.concatenate([*(part.astype(dtype) for part in parts), any_bits])


def make_inputs(types, ir, random, count=2000):
    """An array for each type.

    Like values lie together, so that whole waves take the fast paths. A mixture
    follows them.
    """
    dtypes = [np.dtype(DTYPES[type]) for type in types]
    specials = [special_values(dtype) for dtype in dtypes]
    crossed = np.array(list(itertools.product(*(range(len(x)) for x in specials[:3]))))
    crossed = crossed[:: 1 + len(crossed) // 20000]
    edges = [edge_values(dtype, ir) for dtype in dtypes]
    columns = [
        np.concatenate(
            [
                specials[i][crossed[:, i % 3] % len(specials[i])],
                random_values(dtype, count, random),
                random.choice(edges[i], len(edges[0])) if i else edges[0],
            ]
        )
        for i, dtype in enumerate(dtypes)
    ]
    mixed = random.integers(0, len(columns[0]), count | 1)
    return [np.concatenate([column, column[mixed]]) for column in columns]
