//===- MLIREmitter.h - A graph as upstream MLIR ops -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_EMITMLIR_MLIREMITTER_H
#define ULPINE_EMITMLIR_MLIREMITTER_H

#include "ulpine/Catalog/Target.h"
#include "ulpine/Notation/Format.h"

#include "mlir/IR/Builders.h"

namespace ulpine {

/// Null for a type that has no recipes.
const Format *findFormat(mlir::Type element);

/// Which ops stand for FMA, abs and their like.
enum class IntrinsicStyle : uint8_t {
  Math, ///< Vectorisers know these.
  LLVM, ///< The stock GPU conversions cannot turn these into vendor calls.
};

/// Emits a graph that was legalised for `target`. The operands are all scalars
/// or all vectors of one shape, in the graph's input types. Rare paths and the
/// LLVM style need a rank of at most 1, and estimates a fixed length too.
llvm::SmallVector<mlir::Value, 3>
emitMLIR(mlir::ImplicitLocOpBuilder &builder, const Graph &graph,
         const Target &target, IntrinsicStyle style, mlir::ValueRange operands);

/// `element`, in the shape of `like`.
mlir::Type withElementType(mlir::Type like, mlir::Type element);
mlir::Type toMLIRType(LaneType type, mlir::MLIRContext *context);
/// A constant of a scalar or vector `type`, with these bits in every lane.
mlir::Value createSplat(mlir::ImplicitLocOpBuilder &builder, mlir::Type type,
                        const llvm::APInt &bits);

} // namespace ulpine

#endif // ULPINE_EMITMLIR_MLIREMITTER_H
