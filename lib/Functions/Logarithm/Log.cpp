//===- Log.cpp - log, log2, log10 and log1p -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generated/Log.h"
#include "Generated/Exp.h"
#include "Logarithm/Formulas.h"
#include "Logarithm/Reduction.h"

namespace ulpine::recipes {

/// log(x) = k ln 2 + log(1 + f).
Float log(Float x) {
  return withShortcut([&](Path &path) {
    auto [k, f] = splitForLog(path, x);
    if (isDouble())
      return withLogSpecials(path, x, naturalLog({k, f}).rounded());
    // One word of ln 2 is enough in f32, and where the last sum cancels, it is
    // exact. So no rounding error needs to be carried.
    Float fraction = fma(f * f, fma(f, evaluate(kLogCubic, f), -0.5), f);
    return withLogSpecials(path, x, fma(k, kLn2[0], fraction));
  });
}

/// whole + factor * log(1 + f), where `whole` is 0 or dominates.
static Float addScaledLog(Pair whole, Pair factor, Float f) {
  Pair quadratic = smallProductPlus(-0.5 * f, f, f);
  return smallProductPlus(quadratic.hi, factor.hi, whole.hi)
      .plusLow(whole.lo)
      .plusLow(quadratic.hi, factor.lo)
      .plusLow(addLogCubic(f, quadratic.lo), factor.hi)
      .rounded();
}

Float log2(Float x) {
  return withShortcut([&](Path &path) {
    auto [k, f] = splitForLog(path, x);
    return withLogSpecials(path, x, addScaledLog({k}, pairOf(kLog2OfE), f));
  });
}

Float log10(Float x) {
  return withShortcut([&](Path &path) {
    auto [k, f] = splitForLog(path, x);
    Pair whole = {roundedProduct(k, kShortLog10Of2[0]),
                  roundedProduct(k, kShortLog10Of2[1])};
    return withLogSpecials(path, x, addScaledLog(whole, pairOf(kLog10OfE), f));
  });
}

Float log1p(Float x) {
  return withShortcut([&](Path &path) {
    constexpr double kHuge = 0x1p100;
    path.expect((x > -1) & (x < kHuge));
    Float y = logOnePlusOrHuge(path, {x}, x >= kHuge, x, 0);
    Path special = path.onlyIf(admitsSpecials());
    y = special.select(!(x < kInfinity), x, y);
    // The sums lose the sign of -0.
    return special.select(x <= -1, select(x == -1, -kInfinity, kNaN),
                          copySign(y, x));
  });
}

} // namespace ulpine::recipes
