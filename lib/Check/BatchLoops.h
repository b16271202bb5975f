//===- BatchLoops.h - The checker's loops that run on every input ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_BATCHLOOPS_H
#define ULPINE_LIB_CHECK_BATCHLOOPS_H

#include "ulpine/Check/Judge.h"

// These have no branches, so that they vectorise.

namespace ulpine {

/// Gives every NaN of an IEEE format the same bits.
void unifyNaNs(const Format &format, llvm::MutableArrayRef<uint64_t> results);

/// A sum of hashes of each input with its result.
uint64_t digestResults(llvm::ArrayRef<Operands> inputs,
                       llvm::ArrayRef<uint64_t> results);

/// Whether an input whose magnitude has bits below `tiny` differs from its
/// result.
bool changesTinyArgument(const Format &format, uint64_t tiny,
                         llvm::ArrayRef<Operands> inputs,
                         llvm::ArrayRef<uint64_t> results);

/// Whether each f32 result has the sign and binade of its screened value and is
/// within `ulps` of it, or both are NaN, or both overflow.
bool allSinglesWithin(double ulps, llvm::ArrayRef<double> screened,
                      llvm::ArrayRef<uint64_t> results);

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_BATCHLOOPS_H
