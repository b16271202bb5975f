//===- MathCall.h - Finds the math in LLVM IR -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_LLVMPASSES_MATHCALL_H
#define ULPINE_LIB_LLVMPASSES_MATHCALL_H

#include "ulpine/Catalog/Function.h"
#include "ulpine/Catalog/Target.h"
#include "ulpine/Vendor/Routines.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Instruction.h"

namespace ulpine {

/// A placeholder is named this, the symbol that it stands for, "#" and a tag.
inline constexpr llvm::StringLiteral kPlaceholderPrefix = "ulpine.placeholder.";

struct MathCall {
  llvm::Instruction *instruction;
  llvm::StringRef symbol; ///< An intrinsic's has no type suffix.
  /// Null if no routine of that name has these types.
  const Routine *routine;

  llvm::SmallVector<llvm::Value *, 3> operands() const;
  /// The catalog's row for the routine's op, if it has one.
  const Function *function() const {
    return findFunctionOfOp(routine->meaning->op);
  }
};

/// Intrinsics, placeholders, vendor calls, and libm calls that set no errno.
std::vector<MathCall> findMathCalls(llvm::Function &function);

/// Null for a type that has no recipes.
const Format *findFormat(llvm::Type *type);

/// From the triple and the attributes. The error says why the function's math
/// must be left alone.
llvm::Expected<Target> findTarget(const llvm::Function &function,
                                  const std::optional<Target> &given);

} // namespace ulpine

#endif // ULPINE_LIB_LLVMPASSES_MATHCALL_H
