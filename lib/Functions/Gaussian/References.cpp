//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

static void exactGelu(mpfr_ptr result, BigOperands operands) {
  mpfr_srcptr x = operands[0];
  mpfr_sqrt_ui(result, 2, kNearest);
  mpfr_div(result, x, result, kNearest);
  mpfr_neg(result, result, kNearest);
  mpfr_erfc(result, result, kNearest);
  mpfr_div_2ui(result, result, 1, kNearest);
  applyGate(result, x);
}

template <typename Wide> static Wide gelu(Wide x) {
  if (std::fabs(x) > 40)
    return gate(x, Wide(x > 0));
  Wide t = -x / std::numbers::sqrt2_v<Wide>;
  Wide opening = std::erfc(t) / 2;
  // Likewise: erfc(t) goes as exp(-t^2), and t^2 should be x^2 / 2.
  if (!std::is_same_v<Wide, double> && t > 2) {
    Wide tHead = float(t), xHead = float(x);
    Wide excess = (tHead * tHead - xHead * xHead / 2) +
                  ((t - tHead) * (t + tHead) - (x - xHead) * (x + xHead) / 2);
    opening += opening * excess;
  }
  return gate(x, opening);
}

void addReferencesOfGaussian(Table &table) {
  table["erf"] = {{unary<mpfr_erf>, ULPINE_SCREEN(std::erf(x))}};
  table["erfc"] = {{unary<mpfr_erfc>, ULPINE_SCREEN(std::erfc(x))}};
  table["gelu"] = {{exactGelu, ULPINE_SCREEN(gelu(x))}};
}

} // namespace ulpine::references
