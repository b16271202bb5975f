//===- LLVMInput.h - LLVM IR as input to the MLIR passes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_DRIVER_LLVMINPUT_H
#define ULPINE_LIB_DRIVER_LLVMINPUT_H

#include "ulpine/Driver/Backend.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace ulpine {

/// Parses and verifies text or bitcode.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseLLVM(llvm::MemoryBufferRef source, llvm::LLVMContext &context,
          llvm::raw_ostream &diagnostics);

/// The processor that the module's functions name, or else nothing.
llvm::StringRef findProcessor(const llvm::Module &module);

/// Retargets the module, and imports it into the LLVM dialect.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
importLLVM(std::unique_ptr<llvm::Module> module, const Backend &backend,
           mlir::MLIRContext &context);

/// Undoes what `importLLVM` did to keep `nobuiltin` calls from being raised.
void restoreNoBuiltinCalls(llvm::Module &module);

} // namespace ulpine

#endif // ULPINE_LIB_DRIVER_LLVMINPUT_H
