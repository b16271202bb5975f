//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

void addReferencesOfPower(Table &table) {
  table["pow"] = {{binary<mpfr_pow>, ULPINE_SCREEN(std::pow(x, y))}};
  table["fpowi"] = {{binary<mpfr_pow>, ULPINE_SCREEN(std::pow(x, y))}};
}

} // namespace ulpine::references
