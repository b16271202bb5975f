//===- Limits.h - Refuses input that is too large -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DRIVER_LIMITS_H
#define ULPINE_DRIVER_LIMITS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace ulpine {

/// The parsers recurse, so deeper text would overflow the stack.
inline constexpr unsigned kMaxNesting = 1000;
/// Of a vector. LLVM's code generators fail or crawl beyond this.
inline constexpr unsigned kMaxLanes = 8192;

/// Counts the open brackets of MLIR or LLVM text, before a parser sees it.
llvm::Error checkNesting(llvm::MemoryBufferRef source);

} // namespace ulpine

#endif // ULPINE_DRIVER_LIMITS_H
