//===- FastLog.cpp - Cheaper logarithms and inverse hyperbolics -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Logarithm/FastReduction.h"
#include "Logarithm/Formulas.h"

#include <numbers>

namespace ulpine::recipes::fast {

using namespace std::numbers;

Float log(Float x) { return logInBase(x, ln2, 1); }
Float log2(Float x) { return logInBase(x, 1, log2e); }
Float log10(Float x) { return logInBase(x, ln2 * log10e, log10e); }

Float log1p(Float x) {
  if (estimatesLogs())
    return isSixteenBits() ? logOfOnePlus(x) : copySign(logOfOnePlus(x), x);
  return withShortcut([&](Path &path) {
    path.expect(isFiniteFrom(smallestNormal(), x + 1));
    return withLogSpecials(path, x + 1, logOfOnePlus(x));
  });
}

} // namespace ulpine::recipes::fast
