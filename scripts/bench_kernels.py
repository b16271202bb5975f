"""Times fused f32 kernels beside the same formulas in NumPy and SciPy, and short calls.

Run it through scripts/bench-kernels. Both sides use one thread and allocate
their result. They take turns, and each one's best time counts.
"""

import argparse
import math
import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special  # type: ignore[import-untyped]

import ulpine

CAP = 30.0


def seconds_of(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def compare(
    name: str, formula: Callable[..., Any], arguments: list[Any], rounds: int
) -> None:
    kernel = ulpine.kernel(name)
    wanted = formula(*arguments)
    np.testing.assert_allclose(
        kernel(*arguments), wanted, rtol=1e-5, atol=1e-5, strict=True
    )
    times = [
        (
            seconds_of(lambda: formula(*arguments)),
            seconds_of(lambda: kernel(*arguments, threads=1)),
            seconds_of(lambda: kernel(*arguments, threads=1, out=wanted)),
        )
        for _ in range(rounds)
    ]
    theirs, ours, reusing = 1e3 * np.min(times, axis=0)
    print(f"{name:8} {theirs:9.1f} {ours:10.1f} {theirs / ours:6.1f} {reusing:13.1f}")


def compare_calls(rounds: int) -> None:
    """On so few elements, the time is that of the call."""
    x = np.linspace(-1, 1, 8, dtype=np.float32)
    scope = {"np": np, "ulpine": ulpine, "x": x, "y": x.copy(), "cap": CAP}
    scope |= {name: ulpine.kernel(name) for name in ("tanh", "softcap")}
    calls = ["np.tanh(x)", "ulpine.tanh(x)", "tanh(x)", "tanh(x, out=y)"]
    calls += ["softcap(x, cap)", "softcap(x, cap=cap)"]
    timers = [timeit.Timer(call, globals=scope) for call in calls]
    count = 2000
    times = [[timer.timeit(count) for timer in timers] for _ in range(rounds)]
    best = 1e6 / count * np.min(times, axis=0)
    print(f"call on {x.size} elements     us  ratio to NumPy")
    for call, micros in zip(calls, best, strict=True):
        print(f"{call:20} {micros:4.2f} {micros / best[0]:15.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--elements", type=int, default=16_000_000)
    parser.add_argument("--rounds", type=int, default=12)
    options = parser.parse_args()
    random = np.random.default_rng(0)
    x, up = 2 * random.standard_normal((2, options.elements), dtype=np.float32)
    cases: list[tuple[str, Callable[..., Any], list[Any]]] = [
        ("gelu", lambda x: 0.5 * x * (1 + special.erf(x * math.sqrt(0.5))), [x]),
        ("swiglu", lambda gate, up: gate * special.expit(gate) * up, [x, up]),
        ("softcap", lambda x, cap: cap * np.tanh(x / cap), [10 * x, CAP]),
    ]
    print("kernel    NumPy ms  Ulpine ms  ratio  with out=, ms")
    for name, formula, arguments in cases:
        compare(name, formula, arguments, options.rounds)
    compare_calls(options.rounds)


if __name__ == "__main__":
    main()
