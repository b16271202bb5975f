//===- References.cpp - The family's true values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

/// Newton's step toward the a >= 0 with erf(a) = y, where `rest` is 1 - y. The
/// smaller of the two is exact.
template <typename Wide> static Wide stepFrom(Wide a, Wide y, Wide rest) {
  Wide slope = 2 * std::numbers::inv_sqrtpi_v<Wide> * std::exp(-a * a);
  if (y < rest)
    return (y - std::erf(a)) / slope;
  Wide tail = std::erfc(a);
  return std::log(tail / rest) * tail / slope;
}

template <typename Wide> static Wide solve(Wide y, Wide rest) {
  if (!(rest > 0) || y == 0)
    return rest == 0 ? INFINITY : y == 0 ? 0 : NAN;
  // Winitzki's formula starts it, and doubles do all they can.
  auto small = double(y), far = double(rest);
  double w =
      y < rest ? -std::log1p(-small * small) : -std::log(far * (2 - far));
  double middle = 4.33 - w / 2;
  double guess =
      y < 0.01 ? 0.8862 * small
               : std::sqrt(std::sqrt(middle * middle + w / 0.147) - middle);
  bool fitsDouble = far > 0x1p-1000;
  for (int round = 0; fitsDouble && round < 3; ++round)
    guess += stepFrom(guess, small, far);
  Wide a = guess;
  for (int round = 0;
       !std::is_same_v<Wide, double> && round < (fitsDouble ? 1 : 4); ++round)
    a += stepFrom(a, y, rest);
  return a;
}

template <typename Wide> static Wide erfinv(Wide x) {
  return std::copysign(solve(std::fabs(x), 1 - std::fabs(x)), x);
}

template <typename Wide> static Wide erfcinv(Wide x) {
  return x > 1 ? -solve(x - 1, 2 - x) : solve(1 - x, x);
}

/// MPFR has no inverse. One step of Halley's method takes the screen's 60 bits
/// to about 170. `complements` says that x is erfc(result), not erf(result).
static void refine(mpfr_ptr result, long double screened, mpfr_srcptr x,
                   bool complements) {
  mpfr_set_ld(result, screened, kNearest);
  if (!mpfr_regular_p(result))
    return;
  BigFloat step, factor;
  (complements ? mpfr_erfc : mpfr_erf)(step, result, kNearest);
  mpfr_sub(step, step, x, kNearest);
  mpfr_sqr(factor, result, kNearest);
  mpfr_exp(factor, factor, kNearest);
  mpfr_mul(step, step, factor, kNearest);
  mpfr_const_pi(factor, kNearest);
  mpfr_sqrt(factor, factor, kNearest);
  mpfr_mul(step, step, factor, kNearest);
  mpfr_div_si(step, step, complements ? -2 : 2, kNearest);
  mpfr_mul(factor, step, result, kNearest);
  mpfr_add_ui(factor, factor, 1, kNearest);
  mpfr_div(step, step, factor, kNearest);
  mpfr_sub(result, result, step, kNearest);
}

/// The a with erf(a) = y. Of |y| and 1 - |y| it solves for the smaller, where
/// nothing cancels.
static void invert(mpfr_ptr result, long double screened, mpfr_srcptr y,
                   mpfr_srcptr rest) {
  BigFloat size;
  mpfr_abs(size, y, kNearest);
  bool complements = mpfr_less_p(rest, size);
  refine(result, std::fabs(screened), complements ? rest : size.get(),
         complements);
  mpfr_setsign(result, result, std::signbit(screened), kNearest);
}

static void exactErfinv(mpfr_ptr result, BigOperands operands) {
  BigFloat rest;
  mpfr_abs(rest, operands[0], kNearest);
  mpfr_ui_sub(rest, 1, rest, kNearest);
  invert(result, erfinv(mpfr_get_ld(operands[0], kNearest)), operands[0], rest);
}

static void exactErfcinv(mpfr_ptr result, BigOperands operands) {
  BigFloat y, rest;
  mpfr_ui_sub(y, 1, operands[0], kNearest);
  mpfr_ui_sub(rest, 2, operands[0], kNearest);
  mpfr_min(rest, rest, operands[0], kNearest);
  invert(result, erfcinv(mpfr_get_ld(operands[0], kNearest)), y, rest);
}

static void exactNormcdfinv(mpfr_ptr result, BigOperands operands) {
  BigFloat other;
  mpfr_mul_2ui(other, operands[0], 1, kNearest);
  exactErfcinv(result, {other});
  mpfr_sqrt_ui(other, 2, kNearest);
  mpfr_mul(result, result, other, kNearest);
  if (!mpfr_zero_p(result))
    mpfr_neg(result, result, kNearest);
}

void addReferencesOfQuantile(Table &table) {
  table["erfinv"] = {{exactErfinv, ULPINE_SCREEN(erfinv(x))}};
  table["erfcinv"] = {{exactErfcinv, ULPINE_SCREEN(erfcinv(x))}};
  table["normcdfinv"] = {
      {exactNormcdfinv,
       ULPINE_SCREEN(0 - std::numbers::sqrt2_v<Wide> * erfcinv(2 * x))}};
}

} // namespace ulpine::references
