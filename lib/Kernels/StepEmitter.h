//===- StepEmitter.h - A kernel's arithmetic as MLIR ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_KERNELS_STEPEMITTER_H
#define ULPINE_LIB_KERNELS_STEPEMITTER_H

#include "Definition.h"

#include "mlir/IR/Builders.h"

namespace ulpine::kernels {

mlir::Type storageType(mlir::Builder &builder, ElementType type);
/// A vector of the kernel's lanes, or for one lane, `element` itself.
mlir::Type inLanes(const Definition &kernel, mlir::Type element);

/// Computes each output from the inputs, all in lanes of their storage types.
/// `asSource` leaves each function as its op.
llvm::SmallVector<mlir::Value> emitSteps(mlir::ImplicitLocOpBuilder &builder,
                                         const Definition &kernel,
                                         mlir::ValueRange inputs,
                                         bool asSource);

} // namespace ulpine::kernels

#endif // ULPINE_LIB_KERNELS_STEPEMITTER_H
