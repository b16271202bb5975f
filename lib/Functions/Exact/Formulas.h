//===- Formulas.h - The family's formulas ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_EXACT_FORMULAS_H
#define ULPINE_LIB_FUNCTIONS_EXACT_FORMULAS_H

#include "Shared/FloatBits.h"
#include "ulpine/Functions/Parts.h"

namespace ulpine::recipes {

Binary withSignOf, fmod;
Float clampBetween(Float x, Float low, Float high);
Float fusedMultiplyAdd(Float a, Float b, Float c);
Bool isInfinite(Float), isFinite(Float), isNormal(Float);

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_EXACT_FORMULAS_H
