//===- MLIRCompiler.cpp - MLIR in; IR or machine code out -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Driver/MLIRCompiler.h"

#include "ulpine/Driver/DeviceBinary.h"
#include "ulpine/Passes/Place.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using llvm::Error;
using llvm::Expected;

static Expected<std::string> inferTarget(ModuleOp module) {
  llvm::SmallSetVector<StringRef, 2> chips;
  for (gpu::GPUModuleOp gpuModule : module.getOps<gpu::GPUModuleOp>())
    chips.insert(ulpine::findChip(gpuModule));
  if (chips.empty())
    return "native";
  if (chips.size() > 1 || chips.front().empty())
    return llvm::createStringError(
        "the gpu.modules do not name one target; pass --target, "
        "such as gfx942 or sm_90");
  return chips.front().str();
}

/// Leaves only the kernels, if there are any: host code is not for this target.
static void dropHostCode(ModuleOp module) {
  if (module.getOps<gpu::GPUModuleOp>().empty())
    return;
  for (Operation &op :
       llvm::make_early_inc_range(llvm::reverse(*module.getBody())))
    if (!isa<gpu::GPUModuleOp>(op))
      op.erase();
}

static Expected<std::string> generate(ModuleOp module,
                                      const ulpine::Target &target,
                                      const ulpine::CompileOptions &options,
                                      raw_ostream &diagnostics) {
  using enum ulpine::OutputKind;
  Expected<ulpine::Backend> backend =
      ulpine::Backend::create(target, options.backend);
  if (!backend)
    return backend.takeError();
  llvm::LLVMContext context;
  Expected<std::unique_ptr<llvm::Module>> lowered =
      ulpine::lowerToLLVM(module, *backend, context);
  if (!lowered)
    return lowered.takeError();
  if (Error error = backend->optimize(**lowered))
    return error;

  if (options.output == LLVM) {
    std::string text;
    llvm::raw_string_ostream(text) << **lowered;
    return text;
  }
  if (options.output == Assembly)
    return backend->emitAssembly(**lowered);
  if (target.kind != ulpine::Target::Kind::Nvidia || ulpine::findPtxas())
    return backend->emitObject(**lowered);
  llvm::WithColor::warning(diagnostics)
      << "ptxas was not found, so the output is PTX, not a cubin\n";
  return backend->emitAssembly(**lowered);
}

Expected<std::string>
ulpine::compileMLIR(std::unique_ptr<llvm::MemoryBuffer> source,
                    const CompileOptions &options, raw_ostream &diagnostics) {
  DialectRegistry registry;
  registerEverything(registry);
  MLIRContext context(registry);
  context.printOpOnDiagnostic(false);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(source), llvm::SMLoc());
  SourceMgrDiagnosticHandler handler(sources, &context, diagnostics);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return llvm::make_error<AlreadyReported>();

  ExpandPassOptions expand = options.expand;
  if (expand.target.empty())
    if (Error error = inferTarget(*module).moveInto(expand.target))
      return error;
  Expected<Target> target = Target::parse(expand.target);
  if (!target)
    return target.takeError();

  PassManager passes(&context);
  passes.addPass(createExpandPass(expand));
  if (options.output != OutputKind::MLIR)
    dropHostCode(*module);
  if (failed(passes.run(*module)))
    return llvm::make_error<AlreadyReported>();
  if (options.output != OutputKind::MLIR)
    return generate(*module, *target, options, diagnostics);
  std::string text;
  llvm::raw_string_ostream(text) << *module << '\n';
  return text;
}
