//===- StrictFunctions.h - strictfp that asks for nothing -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_LLVMPASSES_STRICTFUNCTIONS_H
#define ULPINE_LIB_LLVMPASSES_STRICTFUNCTIONS_H

#include "ulpine/LLVMPasses/Passes.h"

namespace ulpine {

/// Makes a `strictfp` function with math a plain one, if each of its operations
/// rounds to nearest and ignores exceptions, and it calls nothing else.
void relaxIfHarmless(llvm::Function &function,
                     const LLVMExpandOptions &options);

/// A placeholder that was inlined into a `strictfp` function goes back into a
/// plain one, where it can be expanded.
void outlinePlaceholders(llvm::Function &function,
                         const LLVMExpandOptions &options);

} // namespace ulpine

#endif // ULPINE_LIB_LLVMPASSES_STRICTFUNCTIONS_H
