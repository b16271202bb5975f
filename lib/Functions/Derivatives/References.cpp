//===- References.cpp - The family's exact values -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

/// e / (1 + e)^2, where e = e^-|u|.
static void setBell(mpfr_ptr result, mpfr_srcptr u) {
  BigFloat sum;
  mpfr_setsign(result, u, 1, kNearest);
  mpfr_exp(result, result, kNearest);
  mpfr_add_ui(sum, result, 1, kNearest);
  mpfr_sqr(sum, sum, kNearest);
  mpfr_div(result, result, sum, kNearest);
}

static void exactSigmoidGrad(mpfr_ptr result, BigOperands operands) {
  setBell(result, operands[0]);
}

static void exactTanhGrad(mpfr_ptr result, BigOperands operands) {
  mpfr_sech(result, operands[0], kNearest);
  mpfr_sqr(result, result, kNearest);
}

/// The normal density at x.
static void setDensity(mpfr_ptr result, mpfr_srcptr x) {
  BigFloat root;
  mpfr_const_pi(root, kNearest);
  mpfr_mul_2ui(root, root, 1, kNearest);
  mpfr_sqrt(root, root, kNearest);
  mpfr_sqr(result, x, kNearest);
  mpfr_div_si(result, result, -2, kNearest);
  mpfr_exp(result, result, kNearest);
  mpfr_div(result, result, root, kNearest);
}

static void exactErfGrad(mpfr_ptr result, BigOperands operands) {
  BigFloat factor;
  mpfr_sqrt_ui(factor, 2, kNearest);
  mpfr_mul(result, operands[0], factor, kNearest);
  setDensity(result, result);
  mpfr_mul(result, result, factor, kNearest);
  mpfr_mul_2ui(result, result, 1, kNearest);
}

/// gate + weight * density. Where both have vanished, it is below zero.
static void addSlope(mpfr_ptr gate, mpfr_ptr density, mpfr_srcptr weight) {
  applyGate(density, weight);
  if (mpfr_zero_p(gate))
    mpfr_set(gate, density, kNearest);
  else
    mpfr_add(gate, gate, density, kNearest);
}

static void exactGeluGrad(mpfr_ptr result, BigOperands operands) {
  BigFloat density;
  setDensity(density, operands[0]);
  mpfr_sqrt_ui(result, 2, kNearest);
  mpfr_div(result, operands[0], result, kNearest);
  mpfr_neg(result, result, kNearest);
  mpfr_erfc(result, result, kNearest);
  mpfr_div_2ui(result, result, 1, kNearest);
  addSlope(result, density, operands[0]);
}

namespace {
/// The gate is sigmoid(u), where u = x (linear + cubic x^2), and in gelu_tanh
/// times sqrt(8 / pi).
struct Gate {
  unsigned linear, cubic; ///< In millionths.

  /// u if `thrice` is 1, and x u' if it is 3.
  void setLogit(mpfr_ptr u, mpfr_srcptr x, unsigned thrice) const {
    mpfr_set_ui(u, 0, kNearest);
    if (cubic != 0) {
      mpfr_sqr(u, x, kNearest);
      mpfr_mul_ui(u, u, uint64_t(thrice) * cubic, kNearest);
    }
    mpfr_add_ui(u, u, linear, kNearest);
    mpfr_div_ui(u, u, 1000000, kNearest);
    mpfr_mul(u, u, x, kNearest);
    if (cubic == 0)
      return;
    BigFloat factor;
    mpfr_const_pi(factor, kNearest);
    mpfr_ui_div(factor, 8, factor, kNearest);
    mpfr_sqrt(factor, factor, kNearest);
    mpfr_mul(u, u, factor, kNearest);
  }
};
} // namespace

template <Gate Of>
static void exactGatedGrad(mpfr_ptr result, BigOperands operands) {
  BigFloat bell, weight;
  Of.setLogit(result, operands[0], 1);
  Of.setLogit(weight, operands[0], 3);
  setBell(bell, result);
  mpfr_neg(result, result, kNearest);
  mpfr_exp(result, result, kNearest);
  mpfr_add_ui(result, result, 1, kNearest);
  mpfr_ui_div(result, 1, result, kNearest);
  addSlope(result, bell, weight);
}

/// For where a screen would lose too many digits.
template <typename Wide>
static Wide byMpfr(void (*exact)(mpfr_ptr, BigOperands), Wide x) {
  BigFloat result(0, 128), operand{double(x)};
  exact(result, {operand});
  return Wide(mpfr_get_ld(result, kNearest));
}

/// A sum within this of zero has cancelled too far.
template <typename Wide>
static constexpr Wide kCancelled =
    std::is_same_v<Wide, double> ? 0x1p-8 : 0x1p-4;

template <typename Wide> static Wide bell(Wide u) {
  Wide e = decay(-std::fabs(u));
  return e / ((1 + e) * (1 + e));
}

/// e^(-rate x^2), with the square in two parts.
template <typename Wide> static Wide gaussian(Wide x, Wide rate) {
  Wide head = float(x);
  return std::fabs(x) > 40
             ? 0
             : decay(-rate * head * head) *
                   (1 + std::expm1(-rate * (x - head) * (x + head)));
}

template <Gate Of, typename Wide> static Wide gatedGrad(Wide x) {
  Wide a = std::fabs(x);
  if (a > 800)
    return x < 0 ? -0.0 : 1;
  Wide factor =
      (Of.cubic ? std::sqrt(8 / std::numbers::pi_v<Wide>) : 1) * a / 1000000;
  Wide u = factor * (Of.linear + Of.cubic * a * a), e = decay(-u);
  Wide bracket = 1 + e - factor * (Of.linear + 3 * Of.cubic * a * a);
  // In f64's tail the logit's rounding error is magnified too.
  if (x < 0 && (std::fabs(bracket) < kCancelled<Wide> ||
                (!std::is_same_v<Wide, double> && u > 8 && u < 760)))
    return byMpfr(exactGatedGrad<Of>, x);
  Wide atNegative = e * bracket / ((1 + e) * (1 + e));
  return x < 0 ? atNegative : 1 - atNegative;
}

template <typename Wide> static Wide geluGrad(Wide x) {
  using std::numbers::inv_sqrtpi_v, std::numbers::sqrt2_v;
  if (std::fabs(x) > 39)
    return x < 0 ? -0.0 : 1;
  Wide slope = std::erfc(-x / sqrt2_v<Wide>) / 2 +
               x * gaussian<Wide>(x, 0.5) * inv_sqrtpi_v<Wide> / sqrt2_v<Wide>;
  if (x > -2 && std::fabs(slope) < kCancelled<Wide> / 8)
    return byMpfr(exactGeluGrad, x);
  return slope == 0 ? -0.0 : slope;
}

void addReferencesOfDerivatives(Table &table) {
  static constexpr Gate kSilu{1000000, 0}, kQuick{1702000, 0},
      kTanh{1000000, 44715};
  table["tanh_grad"] = {{exactTanhGrad, ULPINE_SCREEN(4 * bell(2 * x))}};
  table["sigmoid_grad"] = {{exactSigmoidGrad, ULPINE_SCREEN(bell(x))}};
  table["erf_grad"] = {
      {exactErfGrad, ULPINE_SCREEN(2 * std::numbers::inv_sqrtpi_v<Wide> *
                                   gaussian<Wide>(x, 1))}};
  table["gelu_grad"] = {{exactGeluGrad, ULPINE_SCREEN(geluGrad(x))}};
  table["silu_grad"] = {
      {exactGatedGrad<kSilu>, ULPINE_SCREEN(gatedGrad<kSilu>(x))}};
  table["quick_gelu_grad"] = {
      {exactGatedGrad<kQuick>, ULPINE_SCREEN(gatedGrad<kQuick>(x))}};
  table["gelu_tanh_grad"] = {
      {exactGatedGrad<kTanh>, ULPINE_SCREEN(gatedGrad<kTanh>(x))}};
}

} // namespace ulpine::references
