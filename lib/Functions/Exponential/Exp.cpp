//===- Exp.cpp - exp, exp2, exp10 and expm1 -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generated/Exp.h"
#include "Exponential/Formulas.h"
#include "Exponential/Reduction.h"

#include <numbers>

namespace ulpine::recipes {

/// Unlike `expOfReduced` it rounds no factor of r, which would let neighbours
/// change places. Its sum rounds worse, so it takes one term more.
static Float expInOrder(Float r) {
  return 1 + fma(r * r, fma(r, evaluate(kExpCubic, r), 0.5), r);
}

/// exp(x) = 2^n exp(r), where n = round(x / ln 2) and |r| <= ln(2) / 2.
Float exp(Float x) {
  return withShortcut([&](Path &path) {
    path.expect(abs(x) < expStaysNormal());
    auto [n, r] = reduceByLn2({clampForExp(path, x)});
    return scale(
        path,
        precision().format == &kF32 ? expInOrder(r.hi) : expOfReduced(r.hi), n);
  });
}

/// 2^x = 2^n 2^r, where n = round(x).
Float exp2(Float x) {
  return withShortcut([&](Path &path) {
    path.expect(abs(x) < exponentBias() - 2);
    Float clamped =
        path.onlyIf(admitsInfinities())
            .atMost(path.atLeast(x, -exponentBias() - fractionBits() - 2),
                    exponentBias() + 2);
    // Working on x / 2 turns both sums with x into FMAs, which the caller's
    // product cannot be fused into.
    double shifter = Rounded::shifter() / 2;
    Float shifted = fma(clamped, 0.5, shifter);
    Float r = fma(shifted - shifter, -2, clamped);
    Float power = exp2OfReduced(r);
    // pow(2, 1/2) is both this and a square root, but here f64 meets a tie.
    if (precision().format == &kF64)
      power = select(r == 0.5, std::numbers::sqrt2, power);
    return scale(path, power, bitsOf(shifted) - bitsOf(shifter));
  });
}

/// 10^x = exp(x ln 10), with the product in two words.
Float exp10(Float x) {
  return withShortcut([&](Path &path) {
    return expOfPair(path, multiply({x}, pairOf(kLn10)));
  });
}

/// e^x - 1 = 2^n ((1 - 2^-n) + head + tail), summed with its rounding errors.
Float expm1(Float x) {
  return withShortcut([&](Path &path) {
    path.expect(abs(x) < expStaysNormal());
    ExpParts parts = expParts(
        {path.onlyIf(admitsInfinities())
             .atMost(path.atLeast(x, -expStaysNormal()), expOverflows())});
    Float scaled = parts.plus(-parts.inverseScale(path)).rounded();
    // The sum loses the sign of -0.
    return copySign(scale(path, scaled, parts.n), x);
  });
}

} // namespace ulpine::recipes
