//===- LibraryCalls.h - Moves a call to another library -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_LLVMPASSES_LIBRARYCALLS_H
#define ULPINE_LIB_LLVMPASSES_LIBRARYCALLS_H

#include "MathCall.h"

namespace ulpine {

/// The library's routine for the op of `call`, if it has one.
const Routine *chooseLowering(const MathCall &call, Library library);

/// Calls it once for each lane. A narrow float is widened if it must be.
llvm::SmallVector<llvm::Value *, 3>
callLibrary(llvm::IRBuilderBase &builder, const Routine &routine,
            llvm::ArrayRef<llvm::Value *> operands);

} // namespace ulpine

#endif // ULPINE_LIB_LLVMPASSES_LIBRARYCALLS_H
