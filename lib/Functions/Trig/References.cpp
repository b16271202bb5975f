//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

/// sin(pi (a + shift / 2)) for a >= 0, with +0 at its zeros.
template <typename Wide> static Wide sinOfHalfTurns(Wide a, int shift) {
  if (!std::isfinite(a))
    return NAN;
  if (a > 0x1p60)
    a = 0;
  int64_t quadrants = std::llrint(2 * a);
  Wide r = std::numbers::pi_v<Wide> * (a - Wide(quadrants) / 2);
  quadrants += shift;
  Wide value = quadrants & 1 ? std::cos(r) : std::sin(r);
  return (quadrants & 2 ? -value : value) + 0;
}

template <typename Wide> static Wide sinpi(Wide x) {
  return std::copysign(Wide(1), x) * sinOfHalfTurns(std::fabs(x), 0);
}

template <typename Wide> static Wide cospi(Wide x) {
  return sinOfHalfTurns(std::fabs(x), 1);
}

void addReferencesOfTrig(Table &table) {
  table["sin"] = {{unary<mpfr_sin>, ULPINE_SCREEN(std::sin(x))}};
  table["cos"] = {{unary<mpfr_cos>, ULPINE_SCREEN(std::cos(x))}};
  table["tan"] = {{unary<mpfr_tan>, ULPINE_SCREEN(std::tan(x))}};
  table["sinpi"] = {{unary<mpfr_sinpi>, ULPINE_SCREEN(sinpi(x))}};
  table["cospi"] = {{unary<mpfr_cospi>, ULPINE_SCREEN(cospi(x))}};
  table["tanpi"] = {{unary<mpfr_tanpi>, ULPINE_SCREEN(sinpi(x) / cospi(x))}};
  table["sincos"] = {table["sin"][0], table["cos"][0]};
  table["sincospi"] = {table["sinpi"][0], table["cospi"][0]};
}

} // namespace ulpine::references
