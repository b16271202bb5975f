//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

// MPFR has no I. Near 0 these sum its power series, and far out the asymptotic
// series of e^-|x| I(x). They change over where that one's least term is
// negligible.

template <unsigned Order, bool IsScaled>
static void exactBessel(mpfr_ptr result, BigOperands operands) {
  BigFloat a, term(1), factor;
  mpfr_abs(a, operands[0], kNearest);
  bool isNear = mpfr_cmp_ui(a.get(), 80) < 0;
  if (isNear && Order == 1)
    mpfr_div_2ui(term, a, 1, kNearest);
  mpfr_sqr(factor, a, kNearest);
  mpfr_set(result, term.get(), kNearest);
  for (long k = 1; mpfr_regular_p(term.get()) &&
                   mpfr_get_exp(term.get()) > mpfr_get_exp(result) - 200;
       ++k) {
    if (isNear) {
      mpfr_mul(term, term, factor, kNearest);
    } else {
      mpfr_mul_si(term, term, (2 * k - 1) * (2 * k - 1) - 4 * long(Order),
                  kNearest);
      mpfr_div(term, term, a, kNearest);
    }
    mpfr_div_si(term, term, isNear ? 4 * k * (k + Order) : 8 * k, kNearest);
    // Rounding up keeps I1 above x / 2, which may be a tie, however tiny x is.
    mpfr_add(result, result, term, IsScaled ? kNearest : MPFR_RNDU);
  }
  if (!isNear) {
    mpfr_const_pi(factor, kNearest);
    mpfr_mul(factor, factor, a, kNearest);
    mpfr_mul_2ui(factor, factor, 1, kNearest);
    mpfr_rec_sqrt(factor, factor, kNearest);
    mpfr_mul(result, result, factor, kNearest);
  }
  if (isNear == IsScaled) {
    mpfr_setsign(factor, a.get(), IsScaled, kNearest);
    mpfr_exp(factor, factor, kNearest);
    if (mpfr_inf_p(factor.get()))
      mpfr_set_inf(result, 1);
    else
      mpfr_mul(result, result, factor, kNearest);
  }
  if (Order == 1)
    mpfr_copysign(result, result, operands[0], kNearest);
}

template <unsigned Order, bool IsScaled, typename Wide>
static Wide bessel(Wide x) {
  Wide a = std::fabs(x);
  bool isNear = a < 25;
  Wide term = isNear && Order == 1 ? a / 2 : 1, sum = term;
  for (int k = 1; std::fabs(term) > sum * 0x1p-66 && (isNear || k < 50); ++k) {
    term *= isNear ? a * a / (4 * k * (k + Order))
                   : ((2 * k - 1) * (2 * k - 1) - 4 * int(Order)) / (8 * k * a);
    sum += term;
  }
  if (!isNear)
    sum /= std::sqrt(2 * std::numbers::pi_v<Wide> * a);
  if (isNear == IsScaled)
    sum = a > 800 ? INFINITY : sum * std::exp(IsScaled ? -a : a);
  return Order == 1 ? std::copysign(sum, x) : sum;
}

template <unsigned Order, bool IsScaled> static std::vector<Reference> of() {
  return {{exactBessel<Order, IsScaled>,
           ULPINE_SCREEN(bessel<Order, IsScaled>(x))}};
}

void addReferencesOfBessel(Table &table) {
  table["bessel_i0"] = of<0, false>();
  table["bessel_i1"] = of<1, false>();
  table["bessel_i0e"] = of<0, true>();
  table["bessel_i1e"] = of<1, true>();
}

} // namespace ulpine::references
