//===- Pow.cpp - Powers with real and with whole exponents ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generated/Pow.h"
#include "Exponential/Octaves.h"
#include "Exponential/Reduction.h"
#include "Generated/Log.h"
#include "Logarithm/Formulas.h"
#include "Logarithm/Reduction.h"
#include "Power/Formulas.h"
#include "Shared/Division.h"

namespace ulpine::recipes {

/// sum + coefficient * term, where the sum dominates.
static Pair addTerm(Pair sum, double coefficient, Pair term) {
  return smallProductPlus(term.hi, coefficient, sum.hi)
      .plusLow(sum.lo)
      .plusLow(term.lo, coefficient);
}

/// log(a) to about 10 bits more than a word holds, since the exponent can
/// magnify its error as many times as the range has binades.
static Pair extendedLog(Path &path, Float a) {
  auto [k, f] = splitForLog(path, a);
  // log(1 + f) = u + u^3 / 12 + u^5 / 80 + ..., where u = f / (1 + f / 2).
  Pair u = divide({f}, smallProductPlus(f, 0.5, 1)).normalized();
  Pair square = exactProduct(u.hi, u.hi);
  Float z = square.hi;
  // The derivative of the series is 1 / (1 - u^2 / 4).
  Float slope = fma(z, isDouble() ? fma(z, 1.0 / 16, 0.25) : 0.25, 1);

  Pair power = multiply({u.hi}, square);
  Pair sum = addTerm({u.hi}, kPowCubic[0], power).plusLow(u.lo, slope);
  if (isDouble()) {
    sum = sum.plusLow(power.hi, kPowCubic[1]);
    power = multiply(power, square);
    sum = addTerm(sum, kPowQuintic[0], power);
  }
  sum = sum.plusLow(power.hi, evaluate(kPowTail, z));

  Pair whole = exactProductPlus(k, kShortLn2[0], sum.hi);
  return {withLogSpecials(path, a, whole.hi, /*keepsZero=*/true),
          whole.plusLow(k, kShortLn2[1]).plusLow(sum.lo).lo};
}

/// |x|^y = exp(y log |x|), for a finite y.
static Float powerOfMagnitude(Path &path, Float a, Pair y) {
  if (fast::isSixteenBits() && fast::isForAmd())
    return fast::estimateTwoTo(y.rounded() * fast::log2(a));
  return expOfPair(path, multiply(y, extendedLog(path, a)));
}

Float pow(Float x, Float y) {
  return withShortcut([&](Path &path) {
    // The shortcut expects a positive x, and a finite product.
    if (!path.isGeneral())
      return powerOfMagnitude(path, x, {y});
    Float magnitude = powerOfMagnitude(path, abs(x), {y});
    // These are the products of zero with an infinity or NaN.
    magnitude = select(admitsSpecials() ? (y == 0) | (abs(x) == 1) : y == 0, 1,
                       magnitude);
    Bool isWhole = roundEven(y) == y;
    Bool isOdd = isWhole & !(roundEven(0.5 * y) == 0.5 * y);
    Bool isFiniteNegative = lessUnsigned(bitsOf(x) - (signMask() + 1),
                                         bitsOf(kInfinity).getLiteral() - 1);
    return path.onlyIf(admitsNaNs())
        .select(isFiniteNegative & !isWhole, kNaN,
                select(isOdd, copySign(magnitude, x), magnitude));
  });
}

Float powi(Float x, Int n) {
  return withShortcut([&](Path &path) {
    // Each part of n converts exactly.
    uint64_t low = lowBits(wordWidth() - fractionBits() - 1);
    Pair y = orderedSum(toFloat(n & ~low), toFloat(n & low));
    Float magnitude = path.select(n == 0, 1, powerOfMagnitude(path, abs(x), y));
    return flipSign(magnitude, bitsOf(x) & (n << (wordWidth() - 1)));
  });
}

} // namespace ulpine::recipes
