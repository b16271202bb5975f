//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

static void exactRsqrt(mpfr_ptr result, BigOperands operands) {
  mpfr_srcptr x = operands[0];
  // MPFR gives +infinity for -0; C and IEEE 754 keep the sign.
  mpfr_rec_sqrt(result, x, kNearest);
  if (mpfr_zero_p(x))
    mpfr_copysign(result, result, x, kNearest);
}

template <void (*Exact)(mpfr_ptr, BigOperands)>
static void reciprocalOf(mpfr_ptr result, BigOperands operands) {
  Exact(result, operands);
  mpfr_ui_div(result, 1, result, kNearest);
}

void addReferencesOfRoots(Table &table) {
  table["cbrt"] = {{unary<mpfr_cbrt>, ULPINE_SCREEN(std::cbrt(x))}};
  table["rsqrt"] = {{exactRsqrt, ULPINE_SCREEN(1 / std::sqrt(x))}};
  table["hypot"] = {{binary<mpfr_hypot>, ULPINE_SCREEN(std::hypot(x, y))}};
  table["rcbrt"] = {
      {reciprocalOf<unary<mpfr_cbrt>>, ULPINE_SCREEN(1 / std::cbrt(x))}};
  table["rhypot"] = {
      {reciprocalOf<binary<mpfr_hypot>>, ULPINE_SCREEN(1 / std::hypot(x, y))}};
}

} // namespace ulpine::references
