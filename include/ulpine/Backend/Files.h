//===- Files.h - Writes an output file ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BACKEND_FILES_H
#define ULPINE_BACKEND_FILES_H

#include "llvm/Support/Error.h"

namespace ulpine {

/// Replaces a regular file all at once, also behind a symbolic link. Writes
/// into a FIFO or a device, and for "-", to standard output.
llvm::Error writeOutput(llvm::StringRef path, llvm::StringRef contents);

} // namespace ulpine

#endif // ULPINE_BACKEND_FILES_H
