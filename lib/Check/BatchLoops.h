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

/// Sets `x`, `y` and `hashOfInput`.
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
  /// A sum of hashes of each input with its result.
  uint64_t digest;
};

void compareResults(const Expectation &expected, Column &results,
                    uint64_t waived, Comparison &out);

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_BATCHLOOPS_H
