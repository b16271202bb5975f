//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

void addReferencesOfLogarithm(Table &table) {
  table["log"] = {{unary<mpfr_log>, ULPINE_SCREEN(std::log(x))}};
  table["log2"] = {{unary<mpfr_log2>, ULPINE_SCREEN(std::log2(x))}};
  table["log10"] = {{unary<mpfr_log10>, ULPINE_SCREEN(std::log10(x))}};
  table["log1p"] = {{unary<mpfr_log1p>, ULPINE_SCREEN(std::log1p(x))}};
}

} // namespace ulpine::references
