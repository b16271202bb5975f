//===- Formulas.h - The family's formulas ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_GAUSSIAN_FORMULAS_H
#define ULPINE_LIB_FUNCTIONS_GAUSSIAN_FORMULAS_H

#include "Shared/FloatBits.h"

namespace ulpine::recipes {

Unary erf, erfc, gelu, erfcx, normcdf;

namespace fast {
Unary erf, erfc, gelu, geluInPieces;
} // namespace fast

namespace correct {
Unary erf, erfc, gelu, erfcx, normcdf;
} // namespace correct

namespace brain {
Unary gelu;
} // namespace brain

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GAUSSIAN_FORMULAS_H
