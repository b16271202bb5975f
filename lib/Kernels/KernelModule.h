//===- KernelModule.h - A kernel's loop and accesses as MLIR --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_KERNELS_KERNELMODULE_H
#define ULPINE_LIB_KERNELS_KERNELMODULE_H

#include "Definition.h"

#include "mlir/IR/BuiltinOps.h"

namespace ulpine::kernels {

/// A `gpu.func` or a `func.func`, whose math is not expanded yet. With
/// `takesStart`, a CPU's function takes the index of its first element last, so
/// that threads can share the arrays.
mlir::OwningOpRef<mlir::ModuleOp> buildModule(mlir::MLIRContext &context,
                                              const Definition &kernel,
                                              bool takesStart);

} // namespace ulpine::kernels

#endif // ULPINE_LIB_KERNELS_KERNELMODULE_H
