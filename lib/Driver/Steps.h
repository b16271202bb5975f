//===- Steps.h - What both kinds of input share ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_DRIVER_STEPS_H
#define ULPINE_LIB_DRIVER_STEPS_H

#include "ulpine/Driver/Compiler.h"

namespace ulpine {

/// For the options' target, or if they have none, for `inferred`.
llvm::Expected<Backend>
chooseBackend(llvm::function_ref<llvm::Expected<Target>()> inferred,
              const CompileOptions &options);
llvm::Error checkLLVMVersion(const CompileOptions &options);
/// Links the options' library, and names what is left of another vendor's.
llvm::Error resolveSymbols(llvm::Module &module, const Target &target,
                           const CompileOptions &options);
/// LLVM IR, assembly or an object.
llvm::Expected<std::string> emitOutput(llvm::Module &module,
                                       const Backend &backend,
                                       const CompileOptions &options,
                                       llvm::raw_ostream &warnings);

llvm::Expected<std::string> compileLLVM(llvm::MemoryBufferRef source,
                                        const CompileOptions &options,
                                        llvm::raw_ostream &diagnostics);
llvm::Expected<std::string>
compileMLIR(std::unique_ptr<llvm::MemoryBuffer> source,
            const CompileOptions &options, llvm::raw_ostream &diagnostics);

/// Gives each estimate in the module the attribute `kOwnEstimate`.
void markEstimates(mlir::Operation *module);
/// Prepares large MLIR for the expansion, by the limits of `CodeSize.h`.
void boundCodeSize(mlir::ModuleOp module);
/// Tensors become buffers, and `linalg` becomes loops.
llvm::Error lowerToLoops(mlir::ModuleOp module, const Target &target);
/// `runPipeline`, for math that is not yet expanded. Most stock passes would
/// fold it, with the host's libm, and would merge two roundings into one.
llvm::Error runWithoutFolding(mlir::ModuleOp module,
                              const llvm::Twine &pipeline);

/// Turns the sines and their like in `linalg` ops into LLVM's intrinsics, which
/// `optimizeWithAngles` then expands: only after the vectoriser can their code
/// branch round the reduction of a huge angle. Returns whether there were any.
bool deferAngles(mlir::ModuleOp module, const Target &target,
                 const CompileOptions &options);
llvm::Error optimizeWithAngles(llvm::Module &module, const Backend &backend,
                               const CompileOptions &options);

} // namespace ulpine

#endif // ULPINE_LIB_DRIVER_STEPS_H
