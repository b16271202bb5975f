//===- ComplexCalls.h - C's complex functions, in any ABI -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_LLVMPASSES_COMPLEXCALLS_H
#define ULPINE_LIB_LLVMPASSES_COMPLEXCALLS_H

#include "ulpine/Vendor/ComplexRoutines.h"

#include "llvm/IR/InstrTypes.h"

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace ulpine {

/// Targets pass a complex number as two scalars, an aggregate, a vector or
/// integers, or through a pointer. This says whether the call has one of those
/// forms.
bool hasKnownAbi(const llvm::CallBase &call, const ComplexRoutine &routine);
llvm::SmallVector<llvm::Value *, 3> readParts(llvm::IRBuilderBase &builder,
                                              llvm::CallBase &call,
                                              const ComplexRoutine &routine);
/// Also erases the call.
void replaceWithParts(llvm::IRBuilderBase &builder, llvm::CallBase &call,
                      llvm::ArrayRef<llvm::Value *> parts);

} // namespace ulpine

#endif // ULPINE_LIB_LLVMPASSES_COMPLEXCALLS_H
