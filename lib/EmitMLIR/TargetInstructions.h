//===- TargetInstructions.h - What only some targets have -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_EMITMLIR_TARGETINSTRUCTIONS_H
#define ULPINE_LIB_EMITMLIR_TARGETINSTRUCTIONS_H

#include "ulpine/EmitMLIR/MLIREmitter.h"

namespace ulpine {

/// `Op::RoundToByte` or `Op::WidenByte`, for one lane of a GPU.
mlir::Value convertByte(mlir::ImplicitLocOpBuilder &builder,
                        const Target &target, const Node &node,
                        mlir::Value value);

/// `Op::Lookup` with AVX-512, in a table that `inRegisters` made.
mlir::Value permute(mlir::ImplicitLocOpBuilder &builder, mlir::Value table,
                    mlir::Value indices);
mlir::Value inRegisters(mlir::ImplicitLocOpBuilder &builder,
                        llvm::ArrayRef<uint64_t> table);

} // namespace ulpine

#endif // ULPINE_LIB_EMITMLIR_TARGETINSTRUCTIONS_H
