//===- Compiler.h - MLIR in; IR or machine code out -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DRIVER_COMPILER_H
#define ULPINE_DRIVER_COMPILER_H

#include "ulpine/Backend/Backend.h"
#include "ulpine/Backend/LLVMText.h"
#include "ulpine/Driver/ToolSupport.h"
#include "ulpine/Passes/Passes.h"
#include "ulpine/Vendor/Routines.h"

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

/// Takes `mlir`, `llvm`, `asm` or `obj`.
llvm::Expected<OutputKind> parseOutputKind(llvm::StringRef name);

struct CompileOptions {
  /// Without a target here, the GPU that the input names, or else `native`.
  ExpandPassOptions expand;
  BackendOptions backend;
  OutputKind output = OutputKind::Assembly;
  /// The library to call. Without one, the math is expanded inline.
  std::optional<Library> library;
  /// Where its bitcode is. Without a path, the calls stay undefined.
  std::string libraryPath;
  /// The release that will read LLVM IR.
  int64_t llvmVersion = kOwnLLVMVersion;
  /// Runs no optimiser over the result.
  bool expandsOnly = false;
  /// A math call that is left is an error.
  bool requiresAll = false;
  /// An expanded call of libm need not set `errno`.
  bool ignoresErrno = false;
  /// `rsqrt`, `sinpi` and their like are C23's, and not the program's own.
  bool assumesC23 = false;
  /// The module is Ulpine's own code, in which nothing may be raised again.
  bool isExpanded = false;
};

/// Takes MLIR, LLVM IR or bitcode, raises its vendor calls, and compiles it.
/// Errors at a source location go to `diagnostics`.
llvm::Expected<std::string> compile(std::unique_ptr<llvm::MemoryBuffer> source,
                                    const CompileOptions &options,
                                    llvm::raw_ostream &diagnostics);

/// The same for a module, which this changes. Its errors go to the context's
/// handler.
llvm::Expected<std::string> compile(mlir::ModuleOp module,
                                    const Backend &backend,
                                    const CompileOptions &options,
                                    llvm::raw_ostream &warnings);
/// For MLIR. Stops before LLVM's optimiser.
llvm::Expected<std::unique_ptr<llvm::Module>>
compileToLLVM(mlir::ModuleOp module, const Backend &backend,
              const CompileOptions &options, llvm::LLVMContext &context);

} // namespace ulpine

#endif // ULPINE_DRIVER_COMPILER_H
