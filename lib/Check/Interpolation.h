//===- Interpolation.h - Screens runs of neighbouring f32 inputs ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_INTERPOLATION_H
#define ULPINE_LIB_CHECK_INTERPOLATION_H

#include "Expectation.h"

namespace ulpine {

/// Fills `expected.value` from a cubic through a few of the screen's values, if
/// the batch is a run of neighbours with their negatives, and the cubic meets
/// the screen between those points too. A wrong value could only send a right
/// result to MPFR, short of matching a wrong one by chance.
bool interpolateScreen(llvm::ArrayRef<Operands> batch, Expectation &expected);

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_INTERPOLATION_H
