//===- UsualPath.h - A recipe without its rare paths ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_TOOLS_ULPINE_LIBM_USUALPATH_H
#define ULPINE_TOOLS_ULPINE_LIBM_USUALPATH_H

#include "ulpine/Functions/Record.h"
#include "ulpine/Notation/Graph.h"

#include "llvm/ADT/SmallVector.h"

namespace ulpine::libm {

/// The recipe's usual values. Before them comes one more result, which tells
/// that they do not hold, since the operands need a rare path.
Graph takeUsualPath(const Graph &recipe, const Shape &shape);

/// The numbers whose magnitude has bits from `least` to `most`. Infinity and
/// the NaNs count as the largest.
struct QuietRange {
  uint64_t least, most;
  bool takesNegatives;
};
using QuietRanges = llvm::SmallVector<QuietRange, 2>;

enum class Underflow : uint8_t { IsQuiet, IsLoud };

/// An operand near 1 that raises no flag, in any position.
double findHarmlessOperand(const Shape &shape);

/// For each operand, a range in which the legalised usual path raises no flag
/// but "inexact", and gives a finite result or none. It is found by running
/// samples, and the tests hold the machine code to it.
QuietRanges findQuietRanges(const Graph &usual, const Shape &shape,
                            Underflow underflow);

} // namespace ulpine::libm

#endif // ULPINE_TOOLS_ULPINE_LIBM_USUALPATH_H
