//===- OtherOps.h - Complex ops, and narrow conversions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_PASSES_OTHEROPS_H
#define ULPINE_LIB_PASSES_OTHEROPS_H

#include "PassSupport.h"

namespace ulpine {

/// An `arith.extf` or `arith.truncf` from or to a float of 8 bits or fewer.
bool isNarrowConversion(mlir::Operation *op);
/// An op of the `complex` dialect whose result is not simply rounded once.
bool isComplexMath(mlir::Operation *op);
/// Whether it lies in a `linalg` op that later passes know by its body, such as
/// a matrix product.
bool isInRecognisedBody(mlir::Operation *op);

llvm::Expected<Graph> traceNarrowConversion(mlir::Operation *op,
                                            const Target &target);

/// The parts of each operand in turn.
llvm::SmallVector<mlir::Value> splitComplex(mlir::ImplicitLocOpBuilder &builder,
                                            mlir::ValueRange operands);
/// One part stays a real number.
mlir::Value joinComplex(mlir::ImplicitLocOpBuilder &builder,
                        mlir::ValueRange parts);

} // namespace ulpine

#endif // ULPINE_LIB_PASSES_OTHEROPS_H
