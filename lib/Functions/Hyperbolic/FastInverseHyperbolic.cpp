//===- FastInverseHyperbolic.cpp - Cheaper asinh, acosh and atanh ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Hyperbolic/Formulas.h"
#include "Logarithm/FastReduction.h"

#include <numbers>

namespace ulpine::recipes::fast {

using std::numbers::ln2;

/// log(1 + t), where t is about 2a; but log(2a) once a^2 could overflow.
static Float logOfAboutTwice(Path &path, Float a, Float t) {
  double huge = byType(0x1p60, 0x1p500);
  path.expect(a < huge);
  Path large = path.onlyIf(hasFullRange() || admitsInfinities());
  Bool isHuge = a >= huge;
  Float y = logOfOnePlus(large.select(isHuge, a, t));
  y = large.select(isHuge, y + ln2, y);
  return path.onlyIf(!estimatesLogs() && admitsSpecials())
      .select(!(a < kInfinity), a, y);
}

/// The logarithm's estimate leaves no room for the rounding of t = a + a q.
static Float asinhByEstimates(Float a, Float q) {
  Float u = fma(a, q, a) + 1, lost = fma(a, q, a - (u - 1));
  Bool isLarge = a >= 0x1p20;
  return fma(estimate(Estimate::Log2, select(isLarge, a, u)), ln2,
             select(isLarge, ln2, lost * crudeInverse(u)));
}

/// asinh(a) = log(1 + t), where t = a + a^2 / (1 + sqrt(a^2 + 1)).
Float asinh(Float x) {
  Float a = abs(x), d = 1 + roughRoot(fma(a, a, 1));
  Float q = isDouble() ? a / d : roughQuotient(a, d);
  if (estimatesLogs() && !isSixteenBits())
    return unchangedIfTiny(x, asinhByEstimates(a, q));
  Float t = fma(a, q, a);
  return unchangedIfTiny(
      x, withShortcut([&](Path &path) { return logOfAboutTwice(path, a, t); }));
}

/// log(x + root), and the rounding error of that sum times its inverse, x -
/// root.
static Float acoshByEstimates(Float x) {
  Float root = sharpRoot(fma(x, x, -1)), sum = x + root;
  Bool isHuge = x >= 0x1p60;
  Float rest =
      select(x < 8, (root - (sum - x)) * (x - root), select(isHuge, ln2, 0));
  // Below 1 the root is NaN, or the sum is negative, or it has cancelled.
  Float y = fma(estimate(Estimate::Log2, select(isHuge, x, sum)), ln2, rest);
  return admitsNaNs() ? select(x < 1, kNaN, y) : y;
}

/// acosh(x) = log(1 + t), where t = (x - 1) + sqrt(x^2 - 1).
Float acosh(Float x) {
  if (estimatesLogs() && !isSixteenBits())
    return acoshByEstimates(x);
  return withShortcut([&](Path &path) {
    path.expect(x >= 1);
    Float t = fma(fma(x, 0.5, -0.5), 2, sharpRoot(fma(x, x, -1)));
    return path.onlyIf(admitsNaNs())
        .select(x < 1, kNaN, logOfAboutTwice(path, x, t));
  });
}

/// The logarithm's estimate leaves no room for the error of u = 1 + t, so that
/// is found from the residual, times about 1 / (1 + a).
static Float atanhByEstimates(Float a, Float halfRest) {
  Float u = fma(a, reciprocal(halfRest), 1);
  return fma(estimate(Estimate::Log2, u), ln2 / 2,
             fma(1 - u, halfRest, a) * fma(a, -0.6875, 1));
}

/// atanh(a) = log(1 + t) / 2, where t = 2a / (1 - a).
Float atanh(Float x) {
  Float a = abs(x), d = fma(a, -0.5, 0.5);
  // Split like this, little of t carries the estimate's error.
  Float t = trustsEstimates() && !isSixteenBits()
                ? fma(a * a, reciprocal(d), 2 * a)
                : roughQuotient(a, d);
  Float y = withShortcut([&](Path &path) {
    path.expect(a < 1);
    return path.onlyIf(admitsSpecials())
        .select(!(a < 1), select(a == 1, kInfinity, kNaN),
                estimatesLogs() && !isSixteenBits()
                    ? atanhByEstimates(a, d)
                    : roundedProduct(logOfOnePlus(t), 0.5));
  });
  return unchangedIfTiny(x, y);
}

} // namespace ulpine::recipes::fast
