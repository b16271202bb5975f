//===- SideEffects.h - errno and signgam ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_LLVMPASSES_SIDEEFFECTS_H
#define ULPINE_LIB_LLVMPASSES_SIDEEFFECTS_H

#include "CallExpander.h"

namespace ulpine {

/// Only these languages promise the side effects, and reserve libm's names.
bool isCOrCpp(const llvm::Module &module);

/// What becomes of the `errno` that a call of libm may set.
enum class ErrnoPlan : uint8_t { Nothing, SetInline, KeepCall };
ErrnoPlan planErrno(const MathCall &call, const LLVMExpandOptions &options);

/// Writes out, after each call of libm that will be expanded, its stores to
/// `errno` and `signgam`. The call then only computes its results.
void spellOutSideEffects(llvm::Function &function, const Target &target,
                         const LLVMExpandOptions &options);

} // namespace ulpine

#endif // ULPINE_LIB_LLVMPASSES_SIDEEFFECTS_H
