//===- FastReduction.h - The core of the cheaper logarithms ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_LOGARITHM_FASTREDUCTION_H
#define ULPINE_LIB_FUNCTIONS_LOGARITHM_FASTREDUCTION_H

#include "Logarithm/Reduction.h"
#include "Shared/FastArithmetic.h"

namespace ulpine::recipes::fast {

/// Whether `logOfOnePlus` rests on an estimate, and so is right for every t.
inline bool estimatesLogs() {
  return trustsEstimates() && (isForAmd() || isSixteenBits());
}

/// log(1 + f) through s = f / (2 + f). `tail` must cover that s.
Float logByQuotient(const Polynomial &tail, Float f);

/// log(1 + t), for a finite t > -1. An estimate may lose the sign of -0.
Float logOfOnePlus(Float t);

/// The logarithm of any x, in the base whose logarithms of 2 and e are given.
Float logInBase(Float x, double ofTwo, double ofE);

} // namespace ulpine::recipes::fast

#endif // ULPINE_LIB_FUNCTIONS_LOGARITHM_FASTREDUCTION_H
