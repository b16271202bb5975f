//===- IntegerOps.h - Ops on integers of any width ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_PASSES_INTEGEROPS_H
#define ULPINE_LIB_PASSES_INTEGEROPS_H

#include "mlir/IR/Builders.h"

namespace ulpine {

/// The exponent of `math.fpowi` in `width` bits. One too large is replaced by
/// the largest of its sign and parity, which gives the same power.
mlir::Value fitExponent(mlir::ImplicitLocOpBuilder &builder,
                        mlir::Value exponent, unsigned width);

/// An integer op that some stock conversion turns into a call.
struct IntegerOp {
  llvm::StringLiteral name;
  mlir::Value (*emit)(mlir::ImplicitLocOpBuilder &, mlir::ValueRange);
  bool isOnlyNvidias;
};

const IntegerOp *findIntegerOp(llvm::StringRef name);

} // namespace ulpine

#endif // ULPINE_LIB_PASSES_INTEGEROPS_H
