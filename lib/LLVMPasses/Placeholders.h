//===- Placeholders.h - Calls that stand in for math ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_LLVMPASSES_PLACEHOLDERS_H
#define ULPINE_LIB_LLVMPASSES_PLACEHOLDERS_H

#include "MathCall.h"

#include "llvm/IR/Instructions.h"

namespace ulpine {

/// A placeholder is named this, the symbol that it stands for, "#" and a tag.
inline constexpr llvm::StringLiteral kPlaceholderPrefix = "ulpine.placeholder.";

inline bool isPlaceholder(const llvm::Value &callee) {
  return callee.getName().starts_with(kPlaceholderPrefix);
}

/// A placeholder for `symbol`, with the budget of `original`.
llvm::CallInst *callPlaceholder(llvm::IRBuilderBase &builder,
                                const llvm::Instruction &original,
                                llvm::StringRef symbol, llvm::Type *result,
                                llvm::ArrayRef<llvm::Value *> operands);

/// The same truth as `condition`. The vectoriser takes a select that carries a
/// value round a loop only if one comparison decides it.
llvm::Value *asOneComparison(llvm::IRBuilderBase &builder,
                             llvm::Value *condition);

/// Swaps the calls of approximated functions for placeholders.
void hideCalls(llvm::ArrayRef<MathCall> calls, bool mayVectorise);

/// Gives each placeholder the `!fpmath` of the call that it stands for.
void restoreBudgets(llvm::Function &function);

/// The vectorisers see one placeholder for each result of `sincos`. This makes
/// one call of them again.
void rejoinResults(llvm::Function &function);

} // namespace ulpine

#endif // ULPINE_LIB_LLVMPASSES_PLACEHOLDERS_H
