//===- Formulas.h - The family's formulas ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_BESSEL_FORMULAS_H
#define ULPINE_LIB_FUNCTIONS_BESSEL_FORMULAS_H

#include "Shared/FloatBits.h"

namespace ulpine::recipes {

Unary besselI0, besselI1, besselI0e, besselI1e;

namespace correct {
Unary besselI0, besselI1, besselI0e, besselI1e;
} // namespace correct

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_BESSEL_FORMULAS_H
