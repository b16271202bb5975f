//===- LogAddExp.cpp - The logarithm of a sum of exponentials -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Exponential/Reduction.h"
#include "Generated/Log.h"
#include "Logarithm/Reduction.h"
#include "Logistic/Formulas.h"
#include "Shared/Correct.h"

namespace ulpine::recipes {

/// log(1 + t) for t up to 1. The sum may lie a binade lower, where the error of
/// `logOnePlus` would count twice.
static Pair bendOf(Pair t) {
  Float k = select(t.hi > kSqrtHalf[0] * 2 - 1, 1, 0), down = fma(k, -0.5, 1);
  Pair f = smallProductPlus(t.hi, down, down - 1).plusLow(t.lo, down);
  return extendedLog({k, f.hi}).plusLow(f.lo, fma(f.hi, f.hi - 1, 1));
}

/// max(x, y) + log(1 + e^-|x - y|).
Float logaddexp(Float x, Float y) {
  Float large = select(y > x, y, x), small = select(y > x, x, y);
  if (precision().format->isNarrow())
    return roundNarrow(logaddexp, x, y, [&](Float sum) {
      return (large < 0) & (abs(sum) < -0.5 * large);
    });
  return withShortcut([&](Path &path) {
    Pair gap = exactSum(small, -large);
    Bool isNear = gap.hi > byType(-30, -60),
         isModest = abs(large) < byType(0x1p30, 0x1p60);
    path.expect(isNear & isModest);
    // Far apart, the logarithm is the exponential itself. The sum is then
    // lifted clear of the subnormals.
    int lift = byType(64, 200);
    ExpParts parts =
        expParts({path.atLeast(gap.hi, expUnderflows() - 2),
                  path.select(!(gap.hi > expUnderflows()), 0, gap.lo)});
    Int n = path.isGeneral() ? parts.n + selectInt(isNear, 0, lift) : parts.n;
    Pair bend = scaledBy(normalize(parts.times({1})), powerOfTwo(n));
    bend = path.isGeneral() ? selectPair(isNear, bendOf(bend), bend)
                            : bendOf(bend);
    Float sum =
        add({path.select(!isNear, large * twoTo(lift), large)}, bend).rounded();
    sum = path.select(!isNear, sum * twoTo(-lift), sum);
    return path.select(isNaN(small), small, path.select(!isModest, large, sum));
  });
}

} // namespace ulpine::recipes
