//===- BatchLoops.h - The checker's loops that run on every input ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These have no branches, so that they vectorise.
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_BATCHLOOPS_H
#define ULPINE_LIB_CHECK_BATCHLOOPS_H

#include "Expectation.h"
#include "ulpine/Check/Column.h"

namespace ulpine {

/// Moves the even elements of a column of f32 before the odd ones.
void separateSingles(Column &column);
/// Undoes that.
void interleaveSingles(Column &column);

/// Sets the operands in `singles`, and `isRun`.
void decodeSingles(llvm::ArrayRef<Operands> batch, Expectation &expected);

/// The lowest power first.
using Cubic = std::array<double, 4>;

inline double evaluateCubic(const Cubic &cubic, double x) {
  return cubic[0] + x * (cubic[1] + x * (cubic[2] + x * cubic[3]));
}

/// The two at 0, 1, 2 and so on, by turns.
void evaluateCubics(Cubic even, Cubic odd, Lanes<double> &values);

/// Sets the rest of `singles`, from `value`.
void describeSingles(Expectation &expected);

/// A quick test that most batches pass: each f32 result is the nearest, or is
/// within `ulps` and breaks no rule of `rounding`. A correctly rounded one must
/// be both.
bool allSinglesWithin(const Expectation &expected, Column &results, double ulps,
                      Rounding rounding);

/// Whether two columns of f32 differ in the bits of their NaNs at most.
bool haveSameSingles(Column &a, Column &b);

/// A sum of hashes of each input with its result. All NaNs count as one.
uint64_t digestResults(llvm::ArrayRef<Operands> batch,
                       const Lanes<uint64_t> &results);
uint64_t digestSingles(llvm::ArrayRef<Operands> batch,
                       const Expectation &expected, Column &results);

/// Sets `x` and `y`.
void decodeOperands(llvm::ArrayRef<Operands> batch, Expectation &expected);

/// Sets `ulp`, `traits` and `anyTraits`, from the operands and `value`.
void describeLanes(Expectation &expected);

/// A column of results beside the expectation.
struct Comparison {
  /// With one NaN for all, which also stands for each result that is waived.
  Lanes<uint64_t> bits;
  /// In ulps. It is infinite where only MPFR can tell.
  Lanes<double> errors;
  double worst;
  /// Whether `crossesBinade` holds in some lane.
  bool anyCrossesBinade;
};

void compareResults(const Expectation &expected, Column &results,
                    uint64_t waived, Comparison &out);

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_BATCHLOOPS_H
