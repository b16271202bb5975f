//===- Compiler.cpp - MLIR or LLVM IR in; IR or machine code out ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Driver/Compiler.h"

#include "LLVMInput.h"
#include "ulpine/Catalog/UnknownName.h"
#include "ulpine/Driver/DeviceBinary.h"
#include "ulpine/Driver/Retarget.h"
#include "ulpine/Driver/VendorBitcode.h"
#include "ulpine/Passes/Place.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMIRToLLVMTranslation.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using llvm::Error;
using llvm::Expected;
using ulpine::AlreadyReported;
using ulpine::Backend;
using ulpine::CompileOptions;
using ulpine::Library;
using ulpine::OutputKind;
using Kind = ulpine::Target::Kind;

static Expected<StringRef> inferTarget(ModuleOp module) {
  llvm::SmallSetVector<StringRef, 2> chips;
  for (gpu::GPUModuleOp gpuModule : module.getOps<gpu::GPUModuleOp>())
    chips.insert(ulpine::findChip(gpuModule));
  if (chips.empty())
    return "native";
  if (chips.size() > 1 || chips.front().empty())
    return llvm::createStringError(
        "the gpu.modules do not name one target; pass --target, "
        "such as gfx942 or sm_90");
  return chips.front();
}

static Expected<StringRef> inferTarget(const llvm::Module &module) {
  if (!module.getTargetTriple().isGPU())
    return "native";
  StringRef processor = ulpine::findProcessor(module);
  if (processor.empty())
    return llvm::createStringError(
        "the IR names no GPU; pass --target, such as gfx942 or sm_90");
  return processor;
}

static Error checkLibrary(const CompileOptions &options,
                          const ulpine::Target &target) {
  if (!options.libraryPath.empty() &&
      options.library.value_or(Library::Libm) == Library::Libm)
    return llvm::createStringError(
        "--math-path goes with --math libdevice or --math ocml");
  Library own = libraryOf(target);
  if (options.library && *options.library != own)
    return llvm::createStringError(
        nameOf(*options.library) + " does not run on " + target.name +
        "; use --math " + nameOf(own) + " or --math inline");
  return Error::success();
}

template <typename Module>
static Expected<Backend> chooseBackend(Module &&module,
                                       const CompileOptions &options) {
  Expected<StringRef> name = options.expand.target.empty()
                                 ? inferTarget(module)
                                 : StringRef(options.expand.target);
  if (!name)
    return name.takeError();
  Expected<ulpine::Target> target = ulpine::Target::parse(*name);
  if (!target)
    return target.takeError();
  if (Error error = checkLibrary(options, *target))
    return error;
  return Backend::create(*target, options.backend);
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

static Error lowerMath(ModuleOp module, const ulpine::Target &target,
                       const CompileOptions &options) {
  std::string name = target.spelling();
  PassManager passes(module.getContext());
  passes.addPass(ulpine::createRaisePass());
  if (options.library) {
    passes.addPass(
        ulpine::createToVendorPass({nameOf(*options.library).str(), name}));
  } else {
    ulpine::ExpandPassOptions expand = options.expand;
    expand.target = name;
    passes.addPass(ulpine::createExpandPass(expand));
  }
  return failed(passes.run(module)) ? llvm::make_error<AlreadyReported>()
                                    : Error::success();
}

Expected<OutputKind> ulpine::parseOutputKind(StringRef name) {
  constexpr std::array<StringRef, 4> kNames = {"mlir", "llvm", "asm", "obj"};
  const auto *found = llvm::find(kNames, name);
  if (found == kNames.end())
    return unknownName("output kind", name, kNames);
  return OutputKind(found - kNames.begin());
}

static Error checkVersion(const CompileOptions &options) {
  using namespace ulpine;
  int64_t version = options.llvmVersion;
  std::string got = "got LLVM version " + std::to_string(version);
  if (version < kOldestLLVMVersion || version > kNewestLLVMVersion)
    return llvm::createStringError(got + "; needs " +
                                   Twine(kOldestLLVMVersion) + " to " +
                                   Twine(kNewestLLVMVersion));
  if (version != kOwnLLVMVersion && options.output != OutputKind::LLVM)
    return llvm::createStringError(got + "; needs the output kind llvm for it");
  return Error::success();
}

Expected<std::unique_ptr<llvm::Module>>
ulpine::compileToLLVM(ModuleOp module, const Backend &backend,
                      const CompileOptions &options,
                      llvm::LLVMContext &context) {
  const Target &target = backend.getTarget();
  dropHostCode(module);
  if (Error error = lowerMath(module, target, options))
    return error;
  std::unique_ptr<llvm::Module> lowered;
  if (Error error = lowerToLLVM(module, backend, context).moveInto(lowered))
    return error;
  restoreNoBuiltinCalls(*lowered);
  if (Error error = rejectForeignCode(*lowered, target))
    return error;
  if (options.library && !options.libraryPath.empty())
    if (Error error = linkVendorBitcode(*lowered, *options.library,
                                        options.libraryPath, target))
      return error;
  return lowered;
}

Expected<std::string> ulpine::compile(ModuleOp module, const Backend &backend,
                                      const CompileOptions &options,
                                      raw_ostream &warnings) {
  if (Error error = checkVersion(options))
    return error;
  const Target &target = backend.getTarget();
  if (options.output == OutputKind::MLIR) {
    if (Error error = lowerMath(module, target, options))
      return error;
    std::string text;
    llvm::raw_string_ostream(text) << module << '\n';
    return text;
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> lowered;
  if (Error error =
          compileToLLVM(module, backend, options, context).moveInto(lowered))
    return error;
  if (Error error = backend.optimize(*lowered))
    return error;
  if (options.output == OutputKind::LLVM)
    return printForLLVM(*lowered, options.llvmVersion);
  if (options.output == OutputKind::Assembly)
    return backend.emitAssembly(*lowered);
  if (target.kind != Kind::Nvidia || findPtxas())
    return backend.emitObject(*lowered);
  llvm::WithColor::warning(warnings)
      << "ptxas was not found, so the output is PTX, not a cubin\n";
  return backend.emitAssembly(*lowered);
}

Expected<std::string>
ulpine::compile(std::unique_ptr<llvm::MemoryBuffer> source,
                const CompileOptions &options, raw_ostream &diagnostics) {
  DialectRegistry registry;
  registerEverything(registry);
  registerLLVMDialectImport(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  llvm::MemoryBufferRef input = *source;
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(source), llvm::SMLoc());
  SourceMgrDiagnosticHandler handler(sources, &context, diagnostics);

  OwningOpRef<ModuleOp> module;
  Backend backend;
  if (isLLVMInput(input)) {
    llvm::LLVMContext llvmContext;
    std::unique_ptr<llvm::Module> parsed;
    if (Error error =
            parseLLVM(input, llvmContext, diagnostics).moveInto(parsed))
      return error;
    if (Error error = chooseBackend(*parsed, options).moveInto(backend))
      return error;
    if (Error error =
            importLLVM(std::move(parsed), backend, context).moveInto(module))
      return error;
  } else {
    module = parseSourceFile<ModuleOp>(sources, &context);
    if (!module)
      return llvm::make_error<AlreadyReported>();
    if (Error error = chooseBackend(*module, options).moveInto(backend))
      return error;
  }
  return compile(*module, backend, options, diagnostics);
}
