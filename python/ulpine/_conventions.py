"""What PyTorch and JAX choose where mathematics leaves a choice."""

import math
from dataclasses import dataclass, field

from ._derivatives import Rules
from ._expr import call
from ._slopes import Seed, Slope


@dataclass(frozen=True, eq=False)
class Conventions:
    # The gradients at kinks, ties and poles that are not those of the records.
    rules: Rules = field(default_factory=dict)
    # The functions that round a number to the 16-bit type of an array beside it.
    rounding: frozenset[str] = frozenset()


def _zero_at_origin(slope: Slope, seed: Seed) -> Seed | None:
    x, y = slope.typed_operands
    return slope.scale(seed.only_where((x != 0) | (y != 0)))


def _torch_abs(slope: Slope, seed: Seed) -> Seed:
    """At a NaN it is 0."""
    (x,) = slope.operands
    return seed.times(call("select", abs(x) > 0, call("copysign", 1, x), 0))


def _torch_pow(slope: Slope, seed: Seed) -> Seed | None:
    x, y = slope.typed_operands
    if slope.place == 0:
        return slope.scale(seed.only_where(y != 0))
    return seed.times(slope.result * call("log", x)).only_where((x != 0) | ~(y >= 0))


def _torch_rsqrt(slope: Slope, seed: Seed) -> Seed:
    """At -0 it is +infinity."""
    return seed.times(-0.5 * slope.result / abs(slope.operands[0]))


def _torch_clamp(slope: Slope, seed: Seed) -> Seed:
    """A tie with a tensor is shared, unless the bounds meet. A number takes it all."""
    x, low, high = slope.typed_operands
    if slope.place == 0 and all(slope.is_number[1:]):
        # An infinite bound stands for none.
        is_above, is_below = (
            (low < x) | (low == -math.inf),
            (x < high) | (high == math.inf),
        )
        return seed.only_where(is_above & is_below & (x == x))
    at_low, at_high = ((x == bound) & (low < high) for bound in (low, high))
    ties, wins = [
        (at_low | at_high, ~((x < low) | (x > high))),
        (at_low, (x < low) | at_low | (high < low)),
        (at_high, ((x > high) & (low <= high)) | at_high),
    ][slope.place]
    return seed.halved_where(ties).only_where(wins)


def _jax_clamp(slope: Slope, seed: Seed) -> Seed:
    """As minimum(maximum(x, low), high), each of which shares a tie."""
    x, low, high = slope.typed_operands
    raised, is_ordered = call("max", x, low), low <= high
    seed = seed.halved_where(raised == high)
    if slope.place == 2:
        return seed.only_where((raised >= high) & is_ordered)
    wins = (low <= x) & (x <= high) if slope.place == 0 else (x <= low) | (high < low)
    return seed.halved_where((x == low) & is_ordered).only_where(wins)


def _jax_extremum(slope: Slope, seed: Seed) -> Seed | None:
    """A tie with a number is shared too, except in relu."""
    last = slope.operands[1]
    if slope.op == "max" and isinstance(last, float) and last == 0:
        return slope.scale(seed)
    return slope._replace(operands=slope.typed_operands).scale(seed)


def _jax_abs(slope: Slope, seed: Seed) -> Seed:
    return seed.times(call("select", slope.operands[0] >= 0, 1, -1))


def _jax_copysign(slope: Slope, seed: Seed) -> Seed | None:
    if slope.place == 1:
        return None
    return _jax_abs(slope, seed).times(call("copysign", 1, slope.result))


def _jax_hypot(slope: Slope, seed: Seed) -> Seed:
    own = slope.operands[slope.place]
    return seed.times(call("select", slope.result == 0, 0.5, own / slope.result))


def _zero_at_poles(slope: Slope, seed: Seed) -> Seed | None:
    return slope.scale(seed.only_where(~call("isinf", slope.result)))


_EXACT = frozenset({"select", "maximum", "minimum", "copysign", "clamp", "fmod"})

TORCH = Conventions(
    {
        "abs": _torch_abs,
        "atan2": _zero_at_origin,
        "atan2pi": _zero_at_origin,
        "clamp": _torch_clamp,
        "pow": _torch_pow,
        "rsqrt": _torch_rsqrt,
    },
    _EXACT | {"pow"},
)
JAX = Conventions(
    {
        "abs": _jax_abs,
        "clamp": _jax_clamp,
        "copysign": _jax_copysign,
        "hypot": _jax_hypot,
        "normcdfinv": _zero_at_poles,
        "max": _jax_extremum,
        "min": _jax_extremum,
    },
    _EXACT | {"pow", "hypot", "atan2", "logaddexp"},
)
