//===- CorrectExponential.cpp - Correctly rounded in f32 ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Exponential/Formulas.h"
#include "Exponential/Quick.h"
#include "Generated/QuickExp.h"

namespace ulpine::recipes {

using std::numbers::log2e, std::numbers::ln10;

Float quickTwoTo(Float x, double slope, int doublings) {
  WideRounded n(x, slope);
  Float f = fma(x, slope, -n.asFloat());
  double factor = twoTo(doublings);
  return fromBits(bitsOf(fma(f, evaluateWide(kQuickExp2, f, factor), factor)) +
                  n.at(52));
}

Float quickTwoToLessOne(Float x, double slope) {
  WideRounded n(x, slope);
  Float f = fma(x, slope, -n.asFloat()),
        power = fromBits(n.at(52) + kF64.encode(1));
  return fma(power * f, evaluateWide(kQuickExpm1, f), power - 1);
}

PowerInPairs::PowerInPairs(Float x, double slope) {
  Rounded whole = roundProduct(x, float(slope));
  Pair product = slope == 1 ? Pair{x} : multiply({x}, splitInPair(slope));
  Pair f = orderedSum(product.hi - whole.asFloat(), product.lo);
  rest = multiply(f, evaluateInPairs(kQuickExpm1, f, 4));
  n = whole.asInt();
}

static Bool leavesNormals(Float x, double slope) {
  return !(abs(x) < 125.5 / slope);
}

static Float power(std::string_view name, Float x, double slope,
                   Unary *accurate) {
  return roundQuick(name, x, quickTwoTo(wide(x), slope),
                    leavesNormals(x, slope), accurate);
}

static Float powerInPairs(std::string_view name, Float x, double slope,
                          Unary *accurate) {
  PowerInPairs parts(x, slope);
  return roundPair(name, x, parts.plus({1}), parts.n, leavesNormals(x, slope),
                   accurate);
}

Float correct::exp(Float x) { return power("exp", x, log2e, recipes::exp); }
Float correct::exp2(Float x) { return power("exp2", x, 1, recipes::exp2); }
Float correct::exp10(Float x) {
  return power("exp10", x, ln10 * log2e, recipes::exp10);
}
Float pairs::exp(Float x) {
  return powerInPairs("exp", x, log2e, recipes::exp);
}
Float pairs::exp2(Float x) { return powerInPairs("exp2", x, 1, recipes::exp2); }

Float correct::expm1(Float x) {
  Float quick = quickTwoToLessOne(wide(clamp(x, -40, 100)), log2e);
  return copySign(roundQuick("expm1", x, quick, {}, recipes::expm1), x);
}

} // namespace ulpine::recipes
