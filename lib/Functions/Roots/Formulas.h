//===- Formulas.h - The family's formulas ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_ROOTS_FORMULAS_H
#define ULPINE_LIB_FUNCTIONS_ROOTS_FORMULAS_H

#include "Shared/FloatBits.h"

namespace ulpine::recipes {

Unary cbrt, rsqrt, rcbrt;
Binary hypot, rhypot;

namespace fast {
Unary cbrt, rsqrt;
Binary hypot;
} // namespace fast

namespace correct {
Unary cbrt, rsqrt, rcbrt;
} // namespace correct

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_ROOTS_FORMULAS_H
