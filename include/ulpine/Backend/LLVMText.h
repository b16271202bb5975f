//===- LLVMText.h - LLVM IR for other releases of LLVM --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BACKEND_LLVMTEXT_H
#define ULPINE_BACKEND_LLVMTEXT_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ulpine {

inline constexpr int kOldestLLVMVersion = 19, kOwnLLVMVersion = 22,
                     kNewestLLVMVersion = 23;

/// Prints `module` with the data layout, attributes and intrinsics of that
/// release, and changes it on the way.
llvm::Expected<std::string> printForLLVM(llvm::Module &module, int version);

} // namespace ulpine

#endif // ULPINE_BACKEND_LLVMTEXT_H
