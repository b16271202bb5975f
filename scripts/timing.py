"""The clock of the benchmarks that run from Python."""

import time
from collections.abc import Callable, Mapping


def time_in_turns(
    runs: Mapping[str, Callable[[], object]], rounds: int, elements: int
) -> dict[str, float]:
    """Each contender's best nanoseconds for an element."""
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(rounds):
        for contender, run in runs.items():
            start = time.perf_counter_ns()
            run()
            taken = (time.perf_counter_ns() - start) / elements
            best[contender] = min(best[contender], taken)
    return best
