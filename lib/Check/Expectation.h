//===- Expectation.h - What a batch of inputs should give -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_EXPECTATION_H
#define ULPINE_LIB_CHECK_EXPECTATION_H

#include "ulpine/Check/Column.h"
#include "ulpine/Judge/Judge.h"
#include "llvm/ADT/ArrayRef.h"

#include <cmath>

namespace ulpine {

template <typename T> using Lanes = std::array<T, kBatchSize>;

/// What sets an input apart.
enum Trait : uint8_t {
  HasNaN = 1,           ///< An operand or the result is NaN.
  HasInfinity = 2,      ///< One is infinite, or the result overflows.
  SubnormalOperand = 4, ///< In the working type, as is the next.
  SubnormalResult = 8,
  MustBeExact = 16,  ///< See `ExactValue::isPinned`.
  TinyArgument = 32, ///< It must come back unchanged.
  UnderFloor = 64,   ///< `ulp` is that of the function's error floor.
};

/// The traits of which a recipe with these assumptions may take less care.
uint64_t waivedTraits(const Assumptions &assumes);

/// One result for each input, from a wider libm. It settles the clear cases,
/// and leaves MPFR the rest.
struct Expectation {
  Expectation(const Function &function, const Format &format, unsigned result);

  /// Sets `value`, and in f32 `singles`.
  void compute(llvm::ArrayRef<Operands> batch);
  /// Sets the rest, which few batches of an f32 sweep need.
  void describe(llvm::ArrayRef<Operands> batch);

  /// Below the true value's binade the steps are halved, so there an error
  /// under 1 ulp does not make `found` a neighbour.
  bool crossesBinade(size_t lane, double found, double error) const {
    double binade = ulp[lane] * stepsInBinade;
    return (int(std::fabs(found) < binade) & int(binade > smallestNormal) &
            int(error >= 0.25) & int((traits[lane] & UnderFloor) == 0)) != 0;
  }

  const Function &function;
  const Format &format;
  unsigned result;
  /// The function's range, rounded outward.
  double lowest, highest;
  double stepsInBinade, smallestNormal;

  Lanes<double> x, y;
  /// The true value is about `value + offset * ulp`.
  Lanes<double> value, offset = {}, ulp;
  Lanes<uint64_t> traits;
  uint64_t anyTraits = 0;
  bool isDescribed = false;

  /// The same in f32. Where only `nearest` will do, `offset` is NaN.
  struct {
    Lanes<float> x, y = {}, nearest, offset, ulp;
    /// Whether `x` is consecutive positive numbers, each with its negative.
    bool isRun = false;
    /// At least those of `anyTraits` for which a recipe may ignore an input.
    uint32_t anyTraits = 0;
  } singles;
};

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_EXPECTATION_H
