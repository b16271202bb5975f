//===- Files.h - Writes an output file ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BACKEND_FILES_H
#define ULPINE_BACKEND_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace ulpine {

/// Replaces a regular file all at once, also behind a symbolic link, and keeps
/// its mode and owner. Writes into a FIFO, a device or a file with hard links,
/// and for "-", to standard output.
llvm::Error writeOutput(llvm::StringRef path, llvm::StringRef contents);

/// Fails if `output` is one of the files that a command reads, by any name.
llvm::Error checkNotAnInput(llvm::StringRef output,
                            llvm::ArrayRef<llvm::StringRef> inputs);

} // namespace ulpine

#endif // ULPINE_BACKEND_FILES_H
