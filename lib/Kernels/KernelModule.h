//===- KernelModule.h - A kernel's loop and accesses as MLIR --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_KERNELS_KERNELMODULE_H
#define ULPINE_LIB_KERNELS_KERNELMODULE_H

#include "Definition.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace ulpine::kernels {

enum class ModuleForm : uint8_t {
  Source, ///< The math is not expanded.
  Expanded,
  /// A CPU's function also takes the index of its first element, last, so that
  /// threads can share the arrays.
  WithStart,
};

/// A `gpu.func` or a `func.func`.
mlir::OwningOpRef<mlir::ModuleOp> buildModule(mlir::MLIRContext &context,
                                              const Definition &kernel,
                                              ModuleForm form);

/// That function's body.
void emitLoop(mlir::ImplicitLocOpBuilder &builder, const Definition &kernel,
              mlir::ValueRange arguments, ModuleForm form);

} // namespace ulpine::kernels

#endif // ULPINE_LIB_KERNELS_KERNELMODULE_H
