//===- Obstacles.h - What keeps a call from being replaced ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_LLVMPASSES_OBSTACLES_H
#define ULPINE_LIB_LLVMPASSES_OBSTACLES_H

#include "MathCall.h"

namespace ulpine {

/// Gives `MathCall::obstacle`.
llvm::StringRef findObstacle(const MathCall &call,
                             const LLVMExpandOptions &options);

/// For a call that fits no routine: why, and the way out.
std::string explainMismatch(const MathCall &call);

} // namespace ulpine

#endif // ULPINE_LIB_LLVMPASSES_OBSTACLES_H
