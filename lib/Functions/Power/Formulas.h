//===- Formulas.h - The family's formulas ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_POWER_FORMULAS_H
#define ULPINE_LIB_FUNCTIONS_POWER_FORMULAS_H

#include "Shared/FloatBits.h"

namespace ulpine::recipes {

Binary pow;
/// `n` is as wide as the working type.
Float powi(Float x, Int n);

// The powers that are one rounded operation.
Unary square, firstPower, reciprocal, halfPower;

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_POWER_FORMULAS_H
