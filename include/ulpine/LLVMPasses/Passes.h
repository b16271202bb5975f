//===- Passes.h - Ulpine's LLVM passes ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LLVMPASSES_PASSES_H
#define ULPINE_LLVMPASSES_PASSES_H

#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Catalog/Target.h"
#include "ulpine/Vendor/OpFilter.h"
#include "ulpine/Vendor/Routines.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class Instruction;
class PassBuilder;
} // namespace llvm

namespace ulpine {

struct LLVMExpandOptions {
  /// Without one, the target comes from the triple and each function.
  std::optional<Target> target;
  Budget budget;
  OpFilter filter;
  bool keepsUnsupported = false;
  /// Expands libm's calls even where they may set `errno`.
  bool ignoresErrno = false;
  /// Expands those too, and sets `errno` as the library would.
  bool setsErrno = false;
  /// `rsqrt`, `sinpi` and their like are C23's, and not the program's own.
  bool assumesC23 = false;
  /// A call that is left is an error.
  bool requiresAll = false;
  /// Calls this library wherever it has the function.
  std::optional<Library> library;

  /// Reads "target=sm_90;max-ulp=4;ops=sin+cos".
  static llvm::Expected<LLVMExpandOptions> parse(llvm::StringRef text);
};

/// Expands math intrinsics, library calls and placeholders inline.
class LLVMExpandPass : public llvm::PassInfoMixin<LLVMExpandPass> {
public:
  explicit LLVMExpandPass(LLVMExpandOptions options = {})
      : options(std::move(options)) {}
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  LLVMExpandOptions options;
};

/// Swaps calls for placeholders that the optimiser can vectorise, but can
/// neither fold nor rewrite. Other calls of a linked library are expanded or
/// told of now, before they are inlined. `LLVMExpandPass` must run later, with
/// the same options.
class LLVMPlaceholderPass : public llvm::PassInfoMixin<LLVMPlaceholderPass> {
public:
  explicit LLVMPlaceholderPass(LLVMExpandOptions options = {})
      : options(std::move(options)) {}

  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  LLVMExpandOptions options;
};

/// Names `ulpine-expand`, and adds both passes to the default pipelines, where
/// they take `defaultOptions`.
void registerLLVMPasses(llvm::PassBuilder &builder,
                        llvm::StringRef defaultOptions = "");
/// Only adds them to the default pipelines.
void addLLVMPasses(llvm::PassBuilder &builder,
                   const LLVMExpandOptions &options);

/// Whether the function has a call that needs a recipe.
bool needsRecipes(llvm::Function &function, const LLVMExpandOptions &options);
/// For a function of x86-64, by its attributes.
bool hasFma(const llvm::Function &function);
/// Whether it is inline assembly that the passes can replace.
bool isKnownPtx(const llvm::Instruction &instruction);
/// Gives `hexp` and its like, of CUDA's headers, bodies that the passes expand.
/// They do so too, but a move to another target first refuses the old bodies.
void raiseCudaHalves(llvm::Module &module, const LLVMExpandOptions &options);
/// Warns if the module seems to hold inlined code of libdevice or OCML. The
/// passes do so too, but a move to another target first removes the traces.
void reportInlinedLibrary(llvm::Module &module,
                          const LLVMExpandOptions &options);
/// Says that the math in the module is Ulpine's, so that no such warning comes.
void markAsReplaced(llvm::Module &module);
/// Gives each estimate in the module the attribute `kOwnEstimate`.
void markEstimates(llvm::Module &module);
/// Prepares large input for the passes, by the limits of `CodeSize.h`.
void boundCodeSize(llvm::Module &module, const LLVMExpandOptions &options);

} // namespace ulpine

#endif // ULPINE_LLVMPASSES_PASSES_H
