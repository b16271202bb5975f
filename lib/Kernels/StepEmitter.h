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

/// How an element lies in memory. A bf16 is carried as its bits, because back
/// ends convert one that lives across a branch by a call.
mlir::Type storageType(mlir::Builder &builder, ElementType type);
/// A vector of the kernel's lanes, or for one lane, `element` itself.
mlir::Type inLanes(const Definition &kernel, mlir::Type element);

/// Computes each output from the inputs, all in lanes of their storage types.
llvm::SmallVector<mlir::Value> emitSteps(mlir::ImplicitLocOpBuilder &builder,
                                         const Definition &kernel,
                                         mlir::ValueRange inputs);

} // namespace ulpine::kernels

#endif // ULPINE_LIB_KERNELS_STEPEMITTER_H
