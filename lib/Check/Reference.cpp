//===- Reference.cpp - Each function, by means other than its recipe ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reference.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <numbers>

using namespace ulpine;
using std::numbers::pi_v;

static constexpr mpfr_rnd_t kNearest = MPFR_RNDN;

//===----------------------------------------------------------------------===//
// MPFR
//===----------------------------------------------------------------------===//

template <int (*Compute)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)>
static void unary(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  Compute(result, x, kNearest);
}

template <int (*Compute)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)>
static void binary(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) {
  Compute(result, x, y, kNearest);
}

static void exactRsqrt(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  // MPFR gives +infinity for -0; C and IEEE 754 keep the sign.
  mpfr_rec_sqrt(result, x, kNearest);
  if (mpfr_zero_p(x))
    mpfr_copysign(result, result, x, kNearest);
}

static void exactSigmoid(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  mpfr_neg(result, x, kNearest);
  mpfr_exp(result, result, kNearest);
  mpfr_add_ui(result, result, 1, kNearest);
  mpfr_ui_div(result, 1, result, kNearest);
}

static void exactSoftplus(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  mpfr_setsign(result, x, 1, kNearest);
  mpfr_exp(result, result, kNearest);
  mpfr_log1p(result, result, kNearest);
  if (mpfr_sgn(x) > 0)
    mpfr_add(result, result, x, kNearest);
}

/// gate *= x, where a closed gate wins over an infinity.
static void applyGate(mpfr_ptr gate, mpfr_srcptr x) {
  if (mpfr_zero_p(gate))
    mpfr_copysign(gate, gate, x, kNearest);
  else
    mpfr_mul(gate, gate, x, kNearest);
}

static void exactGelu(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/) {
  mpfr_sqrt_ui(result, 2, kNearest);
  mpfr_div(result, x, result, kNearest);
  mpfr_neg(result, result, kNearest);
  mpfr_erfc(result, result, kNearest);
  mpfr_div_2ui(result, result, 1, kNearest);
  applyGate(result, x);
}

/// Sets the argument of the logistic function in a gated activation.
using Logit = void (*)(mpfr_ptr, mpfr_srcptr);

static void siluLogit(mpfr_ptr u, mpfr_srcptr x) { mpfr_set(u, x, kNearest); }

static void quickGeluLogit(mpfr_ptr u, mpfr_srcptr x) {
  mpfr_mul_ui(u, x, 1702, kNearest);
  mpfr_div_ui(u, u, 1000, kNearest);
}

static void geluTanhLogit(mpfr_ptr u, mpfr_srcptr x) {
  static const mpfr_srcptr slope = [] {
    static BigFloat value;
    mpfr_const_pi(value, kNearest);
    mpfr_ui_div(value, 8, value, kNearest);
    mpfr_sqrt(value, value, kNearest);
    return value.get();
  }();
  mpfr_sqr(u, x, kNearest);
  mpfr_mul_ui(u, u, 44715, kNearest);
  mpfr_div_ui(u, u, 1000000, kNearest);
  mpfr_add_ui(u, u, 1, kNearest);
  mpfr_mul(u, u, x, kNearest);
  mpfr_mul(u, u, slope, kNearest);
}

template <Logit SetLogit>
static void exactGated(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) {
  SetLogit(result, x);
  exactSigmoid(result, result, y);
  applyGate(result, x);
}

//===----------------------------------------------------------------------===//
// Screens
//===----------------------------------------------------------------------===//

/// exp, without the slow path that sets errno on underflow.
template <typename Wide> static Wide decay(Wide x) {
  return x < -760 ? 0 : std::exp(x);
}

template <typename Wide> static Wide sigmoid(Wide u) {
  Wide small = decay(-std::fabs(u));
  return (u < 0 ? small : 1) / (1 + small);
}

template <typename Wide> static Wide gate(Wide x, Wide opening) {
  return opening == 0 ? std::copysign(Wide(0), x) : x * opening;
}

/// In f64's far tail the logit's rounding error would be magnified into the
/// result, so MPFR finds it and the first-order term is added.
template <Logit SetLogit, typename Wide> static Wide gated(Wide x, Wide logit) {
  Wide opening = sigmoid(logit);
  if (!std::is_same_v<Wide, double> && logit < -1 && logit > -800) {
    BigFloat exact, rounded(double(x), 128);
    SetLogit(exact, rounded);
    mpfr_set_ld(rounded, logit, kNearest);
    mpfr_sub(exact, exact, rounded, kNearest);
    opening += opening * (1 - opening) * mpfr_get_d(exact, kNearest);
  }
  return gate(x, opening);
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

/// sin(pi (a + shift / 2)) for a >= 0, with +0 at its zeros.
template <typename Wide> static Wide sinOfHalfTurns(Wide a, int shift) {
  if (!std::isfinite(a))
    return NAN;
  if (a > 0x1p60)
    a = 0;
  int64_t quadrants = std::llrint(2 * a);
  Wide r = pi_v<Wide> * (a - Wide(quadrants) / 2);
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

static double powerOfTen(double x) { return exp10(x); }
static long double powerOfTen(long double x) { return exp10l(x); }

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define SCREEN(expression)                                                     \
  {[](double x, [[maybe_unused]] double y) -> double { return expression; },   \
   [](long double x, [[maybe_unused]] long double y) -> long double {          \
     return expression;                                                        \
   }}

static llvm::ArrayRef<Reference> allReferences() {
  constexpr double kHalfLn2 = std::numbers::ln2 / 2, kPi = std::numbers::pi;
  constexpr long double kGeluSlope = 2 * std::numbers::sqrt2_v<long double> *
                                     std::numbers::inv_sqrtpi_v<long double>;
  // clang-format off
  static const std::vector<Reference> references = {
      {"exp", unary<mpfr_exp>, SCREEN(decay(x)), 750, kHalfLn2},
      {"exp2", unary<mpfr_exp2>, SCREEN(std::exp2(x)), 1080, 0.5},
      {"exp10", unary<mpfr_exp10>, SCREEN(powerOfTen(x)), 325, kHalfLn2 / std::numbers::ln10},
      {"expm1", unary<mpfr_expm1>, SCREEN(std::expm1(x)), 712, kHalfLn2},
      {"log", unary<mpfr_log>, SCREEN(std::log(x)), 8, 1},
      {"log2", unary<mpfr_log2>, SCREEN(std::log2(x)), 8, 1},
      {"log10", unary<mpfr_log10>, SCREEN(std::log10(x)), 16, 1},
      {"log1p", unary<mpfr_log1p>, SCREEN(std::log1p(x)), 8, 1},
      {"sin", unary<mpfr_sin>, SCREEN(std::sin(x)), 0x1p34, kPi / 4},
      {"cos", unary<mpfr_cos>, SCREEN(std::cos(x)), 0x1p34, kPi / 4},
      {"tan", unary<mpfr_tan>, SCREEN(std::tan(x)), 0x1p34, kPi / 8},
      {"sinpi", unary<mpfr_sinpi>, SCREEN(sinpi(x)), 0x1p54, 0.25},
      {"cospi", unary<mpfr_cospi>, SCREEN(cospi(x)), 0x1p54, 0.25},
      {"tanpi", unary<mpfr_tanpi>, SCREEN(sinpi(x) / cospi(x)), 0x1p54, 0.125},
      {"asin", unary<mpfr_asin>, SCREEN(std::asin(x)), 1, 0.5},
      {"acos", unary<mpfr_acos>, SCREEN(std::acos(x)), 1, 0.5},
      {"atan", unary<mpfr_atan>, SCREEN(std::atan(x)), 16, 0.5},
      {"atan2", binary<mpfr_atan2>, SCREEN(std::atan2(x, y)), 16, 0.5},
      {"sinh", unary<mpfr_sinh>, SCREEN(std::sinh(x)), 712, kHalfLn2},
      {"cosh", unary<mpfr_cosh>, SCREEN(std::cosh(x)), 712, kHalfLn2},
      {"tanh", unary<mpfr_tanh>, SCREEN(std::tanh(x)), 20, kHalfLn2 / 2},
      {"asinh", unary<mpfr_asinh>, SCREEN(std::asinh(x)), 16, 1},
      {"acosh", unary<mpfr_acosh>, SCREEN(std::acosh(x)), 16, 1},
      {"atanh", unary<mpfr_atanh>, SCREEN(std::atanh(x)), 1, 1},
      {"erf", unary<mpfr_erf>, SCREEN(std::erf(x)), 6, 0.5},
      {"erfc", unary<mpfr_erfc>, SCREEN(std::erfc(x)), 28, 0.5},
      {"cbrt", unary<mpfr_cbrt>, SCREEN(std::cbrt(x)), 4096, 1},
      {"rsqrt", exactRsqrt, SCREEN(1 / std::sqrt(x)), 4096, 1},
      {"hypot", binary<mpfr_hypot>, SCREEN(std::hypot(x, y)), 4096, 1},
      {"pow", binary<mpfr_pow>, SCREEN(std::pow(x, y)), 16, 1},
      {"fpowi", binary<mpfr_pow>, SCREEN(std::pow(x, y)), 16, 1},
      {"sigmoid", exactSigmoid, SCREEN(sigmoid(x)), 750, kHalfLn2},
      {"silu", exactGated<siluLogit>, SCREEN(gate(x, sigmoid(x))), 760, kHalfLn2},
      {"softplus", exactSoftplus, SCREEN((x > 0 ? x : 0) + std::log1p(decay(-std::fabs(x)))), 750, kHalfLn2},
      {"gelu", exactGelu, SCREEN(gelu(x)), 40, 0.5},
      {"gelu_tanh", exactGated<geluTanhLogit>, SCREEN(gated<geluTanhLogit>(x, decltype(x)(kGeluSlope) * x * (1 + decltype(x)(0.044715L) * x * x))), 23, 0.5},
      {"quick_gelu", exactGated<quickGeluLogit>, SCREEN(gated<quickGeluLogit>(x, decltype(x)(1.702L) * x)), 450, kHalfLn2 / 1.702},
  };
  // clang-format on
  return references;
}

const Reference &ulpine::findReference(const Function &function,
                                       unsigned result) {
  std::string name = function.name.str();
  // sincos and sincospi give the results of two other functions.
  if (function.formula.numResults == 2)
    name.erase(result == 0 ? 3 : 0, 3);
  const Reference *found =
      llvm::find_if(allReferences(),
                    [&](const Reference &entry) { return entry.name == name; });
  assert(found != allReferences().end() && "a function lacks its reference");
  return *found;
}
