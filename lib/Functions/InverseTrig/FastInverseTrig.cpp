//===- FastInverseTrig.cpp - Cheaper asin, acos, atan and atan2 -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generated/FastTrig.h"
#include "InverseTrig/Formulas.h"
#include "Shared/FastArithmetic.h"

#include <numbers>

namespace ulpine::recipes::fast {

static constexpr double kPi = std::numbers::pi;

/// asin(a) up to the edge, and beyond it acos(a) / 2.
static Float nearerArc(Float a) {
  return oddSeries(kFastAsin,
                   select(a > kAsinEdge[0], roughRoot(fma(a, -0.5, 0.5)), a));
}

Float asin(Float x) {
  Float arc = nearerArc(abs(x));
  return copySign(select(abs(x) > kAsinEdge[0], fma(arc, -2, kPi / 2), arc), x);
}

Float acos(Float x) {
  Float a = abs(x), behind = select(x < 0, kPi, 0);
  if (!isDouble()) {
    Float z = fma(a, -2, 2);
    return abs(fma(isForAmd() ? roughRoot(z) : sharpRoot(z),
                   evaluate(kFastAcos, a), -behind));
  }
  // In f64 that one polynomial would be too long.
  Float arc = nearerArc(a);
  return select(a > kAsinEdge[0], abs(fma(arc, 2, -behind)),
                kPi / 2 - copySign(arc, x));
}

/// atan(small / large), where 0 <= small <= large. In f64 the point is first
/// turned back by pi / 4 if that brings it nearer the axis.
static Float arctangent(Float small, Float large) {
  if (trustsEstimates() && !isSixteenBits()) {
    // The estimate leaves no room to round the quotient in the leading term.
    Float inverse = reciprocal(large), q = small * inverse, z = q * q;
    if (!isForAmd())
      return fma(small, inverse, q * z * evaluate(kSharpAtan, z));
    // AMD's leaves none for its own error either.
    Float miss = select(large < kInfinity, fma(-large, inverse, 1), 0);
    return fma(small, inverse, q * fma(z, evaluate(kSharpAtan, z), miss));
  }
  if (!isDouble())
    return oddSeries(hasEstimates() ? kSharpAtan : kFastAtan,
                     roughQuotient(small, large));
  Float turn = select(small > kTanOfEighthPi[0] * large, 1, 0);
  return fma(
      turn, kPi / 4,
      oddSeries(kFastAtan, fma(-turn, large, small) / fma(turn, small, large)));
}

Float atan(Float x) {
  Float a = abs(x), angle;
  if (trustsEstimates())
    angle = oddSeries(kFastAtan, select(a > 1, reciprocal(a), a));
  else
    angle = arctangent(atMost(a, 1), isDouble() && admitsInfinities()
                                         ? clamp(a, 1, 0x1p100)
                                         : atLeast(a, 1));
  return copySign(select(a > 1, kPi / 2 - angle, angle), x);
}

/// The same ratio, in operands that `arctangent` can take.
static Float arctangentOfAny(Path &path, Float small, Float large) {
  double huge = byType(0x1p64, 0x1p1000);
  double tiny = byType(0.0, 0x1p-900);
  path.expect((large > tiny) & (large < huge));
  Bool isZero = large == 0;
  Bool areInfinite = (small == kInfinity) & (large == kInfinity);
  Path infinite = path.onlyIf(admitsInfinities());
  if (path.isGeneral() && isDouble()) {
    Float factor = select(large > tiny, select(large < huge, 1, 0.25), 0x1p200);
    small = infinite.select((large == kInfinity) & (small < kInfinity), 0,
                            small * factor);
    large = infinite.atMost(large * factor, 0x1p1022);
  } else if (trustsEstimates() && hasFullRange()) {
    // The estimate takes and gives no subnormals.
    Float factor = select(large < huge, 0x1p32, 0x1p-32);
    small = small * factor * (1 + flushMargin());
    large = large * factor;
  }
  return path.select(
      isZero & (small == 0), 0,
      infinite.select(areInfinite, kPi / 4, arctangent(small, large)));
}

Float atan2(Float y, Float x) {
  Bool isSteep = abs(y) > abs(x);
  Float small = select(isSteep, abs(x), abs(y));
  Float large = select(isSteep, abs(y), abs(x));
  Float angle = withShortcut(
      [&](Path &path) { return arctangentOfAny(path, small, large); });
  angle = select(isSteep, kPi / 2 - angle, angle);
  return copySign(select(isNegative(x), kPi - angle, angle), y);
}

} // namespace ulpine::recipes::fast
