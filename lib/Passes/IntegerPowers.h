//===- IntegerPowers.h - Whole exponents of any width ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_PASSES_INTEGERPOWERS_H
#define ULPINE_LIB_PASSES_INTEGERPOWERS_H

#include "mlir/IR/Builders.h"

namespace ulpine {

/// The exponent of `math.fpowi` in `width` bits. One too large is replaced by
/// the largest of its sign and parity, which gives the same power.
mlir::Value fitExponent(mlir::ImplicitLocOpBuilder &builder, mlir::Value exponent,
                        unsigned width);

/// `math.ipowi`, by squaring, with no loop. 0 to a negative power gives 0.
mlir::Value emitIntegerPower(mlir::ImplicitLocOpBuilder &builder, mlir::Value base,
                             mlir::Value exponent);

} // namespace ulpine

#endif // ULPINE_LIB_PASSES_INTEGERPOWERS_H
