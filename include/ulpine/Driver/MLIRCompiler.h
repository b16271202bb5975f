//===- MLIRCompiler.h - MLIR in; IR or machine code out -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DRIVER_MLIRCOMPILER_H
#define ULPINE_DRIVER_MLIRCOMPILER_H

#include "ulpine/Driver/Backend.h"
#include "ulpine/Driver/ToolSupport.h"
#include "ulpine/Passes/Passes.h"

#include "mlir/IR/BuiltinOps.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace ulpine {

/// Upstream's dialects, passes and translations, and Ulpine's.
void registerEverything(mlir::DialectRegistry &registry);

/// Runs a textual pipeline on a module.
llvm::Error runPipeline(mlir::ModuleOp module, const llvm::Twine &pipeline);

/// Lowers a module whose math is expanded, with stock passes. If it holds
/// `gpu.module`s, the result is their contents alone.
llvm::Expected<std::unique_ptr<llvm::Module>>
lowerToLLVM(mlir::ModuleOp module, const Backend &backend,
            llvm::LLVMContext &context);

enum class OutputKind : uint8_t { MLIR, LLVM, Assembly, Object };

struct CompileOptions {
  /// Without a target here, that of the `gpu.module`s, or else `native`.
  ExpandPassOptions expand;
  BackendOptions backend;
  OutputKind output = OutputKind::Assembly;
};

/// Errors at a source location go to `diagnostics`.
llvm::Expected<std::string>
compileMLIR(std::unique_ptr<llvm::MemoryBuffer> source,
            const CompileOptions &options, llvm::raw_ostream &diagnostics);

} // namespace ulpine

#endif // ULPINE_DRIVER_MLIRCOMPILER_H
