//===- CorrectRoots.cpp - Correctly rounded in f32 ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Roots/Formulas.h"
#include "Shared/Correct.h"

namespace ulpine::recipes {

/// One Newton step from the f32 recipe's result.
Float correct::cbrt(Float x) {
  Float a = abs(x), y = wide(recipes::cbrt(a)), square = y * y;
  Float quick = fma(fma(square, y, -wide(a)) / square, -1.0 / 3, y);
  return copySign(roundQuick("cbrt", a, quick,
                             !isFiniteFrom(smallestNormal(), a), recipes::cbrt),
                  x);
}

Float correct::rsqrt(Float x) {
  return roundWide("rsqrt", x, [](Float a) { return 1 / sqrt(a); });
}

Float correct::rcbrt(Float x) {
  return copySign(roundWide("rcbrt", abs(x), recipes::rcbrt), x);
}

} // namespace ulpine::recipes
