//===- OpBudget.h - What an op asks of its own result ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_PASSES_OPBUDGET_H
#define ULPINE_LIB_PASSES_OPBUDGET_H

#include "mlir/IR/Operation.h"
#include "ulpine/Catalog/Catalog.h"

namespace ulpine {

/// The pass's budget, with what the op and its function say of their own.
llvm::Expected<OpBudget> findBudget(mlir::Operation *op, const Format &format,
                                    const Budget &ofPass);

} // namespace ulpine

#endif // ULPINE_LIB_PASSES_OPBUDGET_H
