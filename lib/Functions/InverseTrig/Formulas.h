//===- Formulas.h - The family's formulas ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_INVERSETRIG_FORMULAS_H
#define ULPINE_LIB_FUNCTIONS_INVERSETRIG_FORMULAS_H

#include "Shared/FloatBits.h"
#include "Shared/Pair.h"

namespace ulpine::recipes {

Unary asin, acos, atan, asinpi, acospi, atanpi;
Binary atan2, atan2pi;
/// It is normalised.
Pair atan2piInPairs(Float y, Float x);

namespace fast {
Unary asin, acos, atan;
Binary atan2;
} // namespace fast

namespace correct {
Unary asin, acos, atan, asinpi, acospi, atanpi;
} // namespace correct

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_INVERSETRIG_FORMULAS_H
