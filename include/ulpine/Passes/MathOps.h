//===- MathOps.h - The ops that the passes attend to ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_PASSES_MATHOPS_H
#define ULPINE_PASSES_MATHOPS_H

#include "ulpine/Catalog/Identities.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace ulpine {

/// An op of the `math` or `ulpine` dialect, or `arith.remf`.
bool isMathOp(mlir::Operation *op);
/// An op of the `complex` dialect whose result is not simply rounded once.
bool isComplexMath(mlir::Operation *op);
/// An op of `arith` between two floats, or a float and an integer.
bool isConversion(mlir::Operation *op);
/// An `arith.truncf` that does not round to nearest, ties to even.
bool isDirectedConversion(mlir::Operation *op);

/// What stands in for an op of `function`, by its scalar and splat constants.
std::optional<SimplerCall> findSimplerCall(const Function &function,
                                           mlir::Operation *op);

} // namespace ulpine

#endif // ULPINE_PASSES_MATHOPS_H
