//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

static double powerOfTen(double x) { return exp10(x); }
static long double powerOfTen(long double x) { return exp10l(x); }

void addReferencesOfExponential(Table &table) {
  table["exp"] = {{unary<mpfr_exp>, ULPINE_SCREEN(decay(x))}};
  table["exp2"] = {{unary<mpfr_exp2>, ULPINE_SCREEN(std::exp2(x))}};
  table["exp10"] = {{unary<mpfr_exp10>, ULPINE_SCREEN(powerOfTen(x))}};
  table["expm1"] = {{unary<mpfr_expm1>, ULPINE_SCREEN(std::expm1(x))}};
}

} // namespace ulpine::references
