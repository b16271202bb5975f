//===- PassSupport.h - What the passes share ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_PASSES_PASSSUPPORT_H
#define ULPINE_LIB_PASSES_PASSSUPPORT_H

#include "ulpine/EmitMLIR/MLIREmitter.h"
#include "ulpine/Passes/MathOps.h"
#include "ulpine/Vendor/OpFilter.h"

namespace ulpine {

/// Whether it lies in a `linalg` op that later passes know by its body, such as
/// a matrix product.
bool isInRecognisedBody(mlir::Operation *op);
/// The type that a message names: that of the first float operand, if any.
mlir::Type principalType(mlir::Operation *op);

/// MLIR names an unknown option, but not the known ones near it.
mlir::LogicalResult checkOptionNames(
    llvm::StringRef text, llvm::ArrayRef<llvm::StringRef> names,
    llvm::function_ref<mlir::LogicalResult(const llvm::Twine &)> fail);

/// A warning if the op may be kept, else an error and failure.
mlir::LogicalResult reportUnsupported(mlir::Operation *op, llvm::Error error,
                                      bool mayKeep);

/// `emitMLIR`, on and to the user's types: bf16 and f8 cross as their bits, and
/// an integer operand is fitted to the graph's.
llvm::SmallVector<mlir::Value, 3>
emitGraph(mlir::ImplicitLocOpBuilder &builder, const Graph &graph,
          const Target &target, IntrinsicStyle style, mlir::ValueRange operands,
          mlir::TypeRange resultTypes);

/// Converts between integer widths, with zeros.
mlir::Value resizeInteger(mlir::ImplicitLocOpBuilder &builder,
                          mlir::Value value, mlir::Type type);

} // namespace ulpine

#endif // ULPINE_LIB_PASSES_PASSSUPPORT_H
