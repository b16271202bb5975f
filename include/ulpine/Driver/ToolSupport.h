//===- ToolSupport.h - What the command lines share -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DRIVER_TOOLSUPPORT_H
#define ULPINE_DRIVER_TOOLSUPPORT_H

#include "ulpine/Backend/Files.h"

#include "llvm/Support/MemoryBuffer.h"

namespace ulpine {

/// A failure whose diagnostics have gone to their handler.
class AlreadyReported : public llvm::ErrorInfo<AlreadyReported> {
public:
  static char ID; // NOLINT(readability-identifier-naming): ErrorInfo's name.

  void log(llvm::raw_ostream &os) const override {
    os << "see the errors above";
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

/// Reads a file, or standard input for "-". Text with a UTF-8 or UTF-16
/// byte-order mark comes back as plain UTF-8.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readSource(llvm::StringRef path);

/// Whether `source` is LLVM IR or bitcode, not MLIR. It goes by its magic
/// number or extension, and for standard input, by its text.
bool isLLVMInput(llvm::MemoryBufferRef source);

int reportAndGetExitCode(llvm::StringRef tool, llvm::Error error);

} // namespace ulpine

#endif // ULPINE_DRIVER_TOOLSUPPORT_H
