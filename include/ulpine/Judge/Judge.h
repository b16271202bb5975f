//===- Judge.h - Holds one result against the exact value -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_JUDGE_JUDGE_H
#define ULPINE_JUDGE_JUDGE_H

#include "ulpine/Catalog/Function.h"

namespace ulpine {

/// The bits of a call's operands. An integer is sign-extended.
using Operands = std::array<uint64_t, kMaxOperands>;

/// `Bounded` is within `kLoosestBound` ulps, with the right sign, and exact
/// where `ExactValue::isPinned`.
enum class Rounding : uint8_t { Faithful, Correct, Bounded };

inline constexpr double kLoosestBound = 4;

/// What the contract promises.
Rounding promisedRounding(const Function &function, const Format &format,
                          Goal goal = Goal::Contract);

/// The function's lowest and highest values, rounded outward.
std::pair<double, double> rangeOf(const Function &function,
                                  const Format &format);

/// Smaller magnitudes come back unchanged. It is 0 for most functions.
double tinyArgumentLimit(const Function &function, const Format &format);

/// Whether C's Annex F also fixes the results for a first operand of 1 or -1.
inline bool pinsUnitBase(const Function &function) {
  return function.shape().domain == Domain::BaseAndExponent;
}

/// The value of the function's `Shape::errorFloor`, or 0.
long double errorFloorAt(const Function &function, const Format &format,
                         Operands operands);

/// The exact value of one result, found by MPFR, as seen from a format.
class ExactValue {
public:
  ExactValue(const Function &function, const Format &format, Operands operands,
             unsigned result = 0);

  uint64_t nearest() const { return format->canonical(bitsAt(nearestStep)); }
  bool allows(uint64_t bits, Rounding rounding) const;
  /// Whether `bits` will do for a value that may be flushed: a subnormal, or
  /// one that the rounding's error could make subnormal.
  bool allowsFlushed(uint64_t bits, Rounding rounding) const;

  /// In ulps of the exact value. A wrong NaN or infinity is infinitely far.
  double errorOf(uint64_t bits) const;
  /// In ulps, how far the value is from rounding the other way.
  double distanceToTie() const;

private:
  uint64_t bitsAt(int step) const { return format->encode(neighbours[step]); }

  const Format *format;
  /// Toward zero and away from it, before any overflow.
  std::array<double, 2> neighbours = {};
  int nearestStep = 0;
  double fraction = 0; ///< Of the way from the first neighbour to the second.
  int ulpExponent = 0;
  /// The value is representable, and it is zero or belongs to a zero or
  /// infinite operand. C's Annex F fixes such results.
  bool isPinned = true;
  /// Under an error floor, the unit of the error and the value. Otherwise 0.
  long double unit = 0, value = 0;
};

/// The operands as hexadecimal floats and decimal integers.
std::vector<std::string> printOperands(const Function &function,
                                       const Format &format, Operands operands);

} // namespace ulpine

#endif // ULPINE_JUDGE_JUDGE_H
