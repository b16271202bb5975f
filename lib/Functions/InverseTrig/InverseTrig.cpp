//===- InverseTrig.cpp - asin, acos, atan and atan2 -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generated/InverseTrig.h"
#include "InverseTrig/Formulas.h"
#include "Shared/Division.h"
#include "Shared/FloatBits.h"

// Each result is |count * pi / 4 + angle| for a small angle, with a sign put
// on last. A negative count stands for a reflection, so no angle is negated.

namespace ulpine::recipes {

static Float addOctants(Float count, Pair angle) {
  return exactProductPlus(count, kQuarterPi[0], angle.hi)
      .plusLow(count, kQuarterPi[1])
      .plusLow(angle.lo)
      .rounded();
}

/// The octants of a direction that lies nearer the y axis if `isSteep`.
static Float octantsOfAxis(Bool isSteep, Float x) {
  Bool isLeft = isNegative(x);
  return select(isSteep, select(isLeft, 2, -2), select(isLeft, -4, 0));
}

/// asin(a) where `isSmall`, that is a <= 1/2; elsewhere acos(a), which is
/// 2 asin(sqrt((1 - a) / 2)).
static Pair nearerArc(Float a, Bool isSmall) {
  Float chordSquared = fma(a, -2, 2);
  Pair chord = squareRoot({chordSquared});
  Pair side = selectPair(isSmall, {a}, chord);
  Float z = select(isSmall, a * a, 0.25 * chordSquared);
  // The root of a negative number is not NaN by itself in f32.
  if (!isDouble() && admitsNaNs())
    z = select(a > 1, kNaN, z);
  return side.plusLow(side.rounded() * z, evaluate(kAsinTail, z));
}

Float asin(Float x) {
  Bool isSmall = abs(x) <= 0.5;
  return copySign(
      addOctants(select(isSmall, 0, -2), nearerArc(abs(x), isSmall)), x);
}

Float acos(Float x) {
  Bool isSmall = abs(x) <= 0.5;
  return abs(addOctants(octantsOfAxis(isSmall, x), nearerArc(abs(x), isSmall)));
}

/// octants * pi / 4 + atan(small / large), where 0 <= small <= large. Above a
/// ratio of 1/2 the point is turned back by pi / 4; its difference is exact.
static Float addArctangent(Float octants, Float small, Float large) {
  Float turn = select(small > 0.5 * large, 1, 0);
  Quotient t =
      divide({fma(-turn, large, small)}, smallProductPlus(turn, small, large));
  Float z = t.rounded() * t.rounded();
  Pair angle = Pair{t.head, t.remainder * t.reciprocal}.plusLow(
      t.rounded() * z, evaluate(kAtanTail, z));
  return addOctants(octants + turn, angle);
}

Float atan(Float x) {
  Float a = abs(x);
  // The numerator carries a NaN.
  Float large = atMostIfNumber(atLeastIfNumber(a, 1), 0x1p100);
  return safeFromFlushing(
      x, copySign(addArctangent(select(a > 1, -2, 0), atMost(a, 1), large), x));
}

Float atan2(Float y, Float x) {
  return withShortcut([&](Path &path) {
    Bool isSteep = abs(y) > abs(x);
    Float small = select(isSteep, abs(x), abs(y));
    Float large = select(isSteep, abs(y), abs(x));
    double reach = byType(0x1p40, 0x1p400);
    path.expect((small > 1 / reach) & (large < reach));
    if (path.isGeneral()) {
      // Scale so that the reciprocal is normal and the remainder is exact.
      Float factor = select(large < 0x1p20, byType(0x1p100, 0x1p900), 0x1p-4);
      double top = twoTo(exponentBias() - 3);
      small = path.onlyIf(admitsInfinities())
                  .select((large == kInfinity) & (small < kInfinity), 0,
                          atMost(small * factor, top));
      large = clamp(large * factor, byType(0x1p-60, 0x1p-200), top);
    }
    // A tiny ratio is lifted, or flushing would take its remainder.
    Path lifts = path.onlyIf(mayFlush());
    double lift = byType(0x1p48, 0x1p100);
    Bool isTiny = small * byType(0x1p85, 0x1p850) < large;
    Float octants = octantsOfAxis(isSteep, x);
    Float angle = addArctangent(
        octants, lifts.select(isTiny, small * lift, small), large);
    // A coarse quotient must not fall short of the smallest normal number.
    double drop = (precision().format->isNarrow() ? 1 + 0x1p-14 : 1) / lift;
    return copySign(lifts.select(isTiny & (octants == 0), angle * drop, angle),
                    y);
  });
}

} // namespace ulpine::recipes
