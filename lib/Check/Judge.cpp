//===- Judge.cpp - Holds one result against the exact value ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Check/Judge.h"

#include "Reference.h"

#include "llvm/Support/Format.h"

#include <cmath>

using namespace ulpine;

Rounding ulpine::promisedRounding(const Function &function,
                                  const Format &format) {
  return format.isNarrow() && function.numOperands() == 1 ? Rounding::Correct
                                                          : Rounding::Faithful;
}

ExactValue::ExactValue(const Function &function, const Format &format,
                       Operands operands, unsigned result)
    : format(&format) {
  BigFloat x(format.decode(operands[0])), y(format.decode(operands[1])), exact;
  if (function.formula.takesInteger)
    mpfr_set_sj(y, int64_t(operands[1]), MPFR_RNDN);
  findReference(function, result).exact(exact, x, y);

  // No format reaches 2^1024.
  if (!mpfr_regular_p(exact.get()) || mpfr_get_exp(exact.get()) > 1024) {
    neighbours.fill(mpfr_get_d(exact, MPFR_RNDN));
    ulpExponent = format.minExponent - int(format.digits - 1);
    return;
  }
  ulpExponent =
      int(std::max<long>(mpfr_get_exp(exact.get()) - 1, format.minExponent)) -
      int(format.digits - 1);
  double sign = mpfr_signbit(exact.get()) ? -1 : 1;
  mpfr_abs(exact, exact, MPFR_RNDN);
  mpfr_mul_2si(exact, exact, -ulpExponent, MPFR_RNDN);
  BigFloat steps;
  mpfr_floor(steps, exact);
  double whole = mpfr_get_d(steps, MPFR_RNDN);
  mpfr_sub(exact, exact, steps, MPFR_RNDN);

  fraction = mpfr_get_d(exact, MPFR_RNDN);
  neighbours = {sign * std::ldexp(whole, ulpExponent),
                sign *
                    std::ldexp(whole + !mpfr_zero_p(exact.get()), ulpExponent)};
  int side = mpfr_cmp_d(exact, 0.5);
  nearestStep = side > 0 || (side == 0 && std::fmod(whole, 2) != 0);
}

bool ExactValue::allows(uint64_t bits, Rounding rounding) const {
  bits = format->canonical(bits);
  return bits == nearest() ||
         (rounding == Rounding::Faithful &&
          bits == format->canonical(bitsAt(1 - nearestStep)));
}

double ExactValue::errorOf(uint64_t bits) const {
  auto matches = [&](int step) {
    return format->canonical(bits) == format->canonical(bitsAt(step));
  };
  // Both neighbours overflow, or the value is representable.
  if (matches(0) && matches(1))
    return 0;
  if (matches(0) || matches(1))
    return matches(0) ? fraction : 1 - fraction;
  double steps = std::ldexp(format->decode(bits) - neighbours[0], -ulpExponent);
  double error = std::fabs(steps - std::copysign(fraction, neighbours[0]));
  return std::isnan(error) ? INFINITY : error;
}

double ExactValue::distanceToTie() const { return std::fabs(fraction - 0.5); }

std::vector<std::string> ulpine::printOperands(const Function &function,
                                               const Format &format,
                                               Operands operands) {
  std::vector<std::string> texts(function.numOperands());
  for (unsigned i = 0; i < texts.size(); ++i) {
    llvm::raw_string_ostream os(texts[i]);
    if (i < function.formula.numFloats)
      os << llvm::format("%a", format.decode(operands[i]));
    else
      os << int64_t(operands[i]);
  }
  return texts;
}
