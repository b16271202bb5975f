//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

void addReferencesOfHyperbolic(Table &table) {
  table["sinh"] = {{unary<mpfr_sinh>, ULPINE_SCREEN(std::sinh(x))}};
  table["cosh"] = {{unary<mpfr_cosh>, ULPINE_SCREEN(std::cosh(x))}};
  table["tanh"] = {{unary<mpfr_tanh>, ULPINE_SCREEN(std::tanh(x))}};
  table["asinh"] = {{unary<mpfr_asinh>, ULPINE_SCREEN(std::asinh(x))}};
  table["acosh"] = {{unary<mpfr_acosh>, ULPINE_SCREEN(std::acosh(x))}};
  table["atanh"] = {{unary<mpfr_atanh>, ULPINE_SCREEN(std::atanh(x))}};
}

} // namespace ulpine::references
