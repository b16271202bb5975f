//===- Function.h - The functions that Ulpine knows -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CATALOG_FUNCTION_H
#define ULPINE_CATALOG_FUNCTION_H

#include "ulpine/Functions/Record.h"

#include "llvm/Support/Error.h"

namespace ulpine {

/// Accepts `pow`, `powf` and `math.powf` alike.
llvm::Expected<const Function &> parseFunction(llvm::StringRef name);
llvm::Expected<const Format &> parseFormat(llvm::StringRef name);
const Function *findFunctionOfOp(llvm::StringRef opName);

} // namespace ulpine

#endif // ULPINE_CATALOG_FUNCTION_H
