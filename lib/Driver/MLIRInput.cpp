//===- MLIRInput.cpp - Compiles MLIR --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "ulpine/Catalog/Function.h"
#include "ulpine/Driver/Limits.h"
#include "ulpine/LLVMPasses/Passes.h"
#include "ulpine/Passes/Place.h"
#include "ulpine/Vendor/Spellings.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using llvm::Error;
using llvm::Expected;
using ulpine::AlreadyReported;
using ulpine::CompileOptions;

static Expected<ulpine::Target> inferTarget(ModuleOp module) {
  llvm::SmallSetVector<StringRef, 2> chips;
  for (gpu::GPUModuleOp gpuModule : module.getOps<gpu::GPUModuleOp>())
    chips.insert(ulpine::findChip(gpuModule));
  if (chips.empty())
    return ulpine::Target::parse("native");
  if (chips.size() > 1 || chips.front().empty())
    return llvm::createStringError(
        "the gpu.modules do not name one target; pass --target, "
        "such as gfx942 or sm_90");
  return ulpine::Target::parse(chips.front());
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

static Error checkLanes(ModuleOp module) {
  WalkResult result = module.walk([](Operation *op) {
    // Stock passes keep the rows of a vector apart, but an expansion does not.
    bool isFlattened = ulpine::findFunctionOfOp(op->getName().getStringRef());
    for (Type type :
         llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
      if (auto vector = dyn_cast<VectorType>(type);
          vector && vector.getRank() != 0 &&
          (isFlattened ? vector.getNumElements() : vector.getShape().back()) >
              ulpine::kMaxLanes) {
        emitError(op->getLoc()) << "'" << op->getName() << "' uses " << type
                                << ", and the limit is " << ulpine::kMaxLanes
                                << " lanes; loop over smaller vectors";
        return WalkResult::interrupt();
      }
    return WalkResult::advance();
  });
  return result.wasInterrupted() ? llvm::make_error<AlreadyReported>()
                                 : Error::success();
}

void ulpine::markEstimates(Operation *module) {
  module->walk([](LLVM::CallIntrinsicOp call) {
    if (isEstimate(call.getIntrin()))
      call->setDiscardableAttr(kOwnEstimate, UnitAttr::get(call.getContext()));
  });
}

static Error runPass(ModuleOp module, std::unique_ptr<Pass> pass) {
  PassManager passes(module.getContext());
  passes.addPass(std::move(pass));
  return failed(passes.run(module)) ? llvm::make_error<AlreadyReported>()
                                    : Error::success();
}

/// With `defersAngles`, it may leave some to `optimizeWithAngles`, and says so.
static Error lowerMath(ModuleOp module, const ulpine::Target &target,
                       const CompileOptions &options,
                       bool *defersAngles = nullptr) {
  if (options.isExpanded)
    return Error::success();
  auto run = std::bind_front(runPass, module);
  bool leavesCalls = false;
  ScopedDiagnosticHandler watch(
      module.getContext(), [&](Diagnostic &diagnostic) {
        leavesCalls |= diagnostic.getSeverity() == DiagnosticSeverity::Warning;
        return failure();
      });
  if (Error error = run(ulpine::createRaisePass({.target = target.spelling()})))
    return error;
  if (leavesCalls && options.requiresAll)
    return llvm::createStringError(
        "a math call is left, and --require-all is set");
  if (Error error = checkLanes(module))
    return error;
  if (options.library)
    return run(ulpine::createToVendorPass(
        {nameOf(*options.library).str(), target.spelling()}));
  if (defersAngles)
    *defersAngles = deferAngles(module, target, options);
  ulpine::boundCodeSize(module);
  ulpine::ExpandPassOptions expand = options.expand;
  expand.target = target.spelling();
  return run(ulpine::createExpandPass(expand));
}

/// No stock pass lowers the narrow conversions, which are still there in a
/// matrix product. With a library, so are all of them, and the complex
/// functions.
static Error expandLeftovers(ModuleOp module, const ulpine::Target &target,
                             const CompileOptions &options) {
  ulpine::ExpandPassOptions expand{.target = target.spelling()};
  auto isNarrow = [](Type type) {
    auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
    return real && real.getWidth() <= 8;
  };
  module.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    bool isLeft = name == "arith.extf" || name == "arith.truncf"
                      ? isNarrow(op->getOperand(0).getType()) ||
                            isNarrow(op->getResult(0).getType())
                      : options.library && name.starts_with("complex.") &&
                            ulpine::findFunctionOfOp(name);
    if (isLeft && !llvm::is_contained(expand.ops, name))
      expand.ops.push_back(name.str());
  });
  if (expand.ops.empty())
    return Error::success();
  if (Error error = ulpine::lowerToLoops(module))
    return error;
  return runPass(module, ulpine::createExpandPass(expand));
}

static Expected<std::unique_ptr<llvm::Module>>
lowerFully(ModuleOp module, const ulpine::Backend &backend,
           const CompileOptions &options, llvm::LLVMContext &context,
           bool *defersAngles) {
  using namespace ulpine;
  const Target &target = backend.getTarget();
  dropHostCode(module);
  // No vectoriser follows on a GPU, so its loops may have the code with
  // branches.
  if (target.isGpu())
    if (Error error = lowerToLoops(module))
      return error;
  if (Error error = lowerMath(module, target, options, defersAngles))
    return error;
  if (Error error = expandLeftovers(module, target, options))
    return error;
  std::unique_ptr<llvm::Module> lowered;
  if (Error error = lowerToLLVM(module, backend, context).moveInto(lowered))
    return error;
  markEstimates(*lowered);
  if (Error error = resolveSymbols(*lowered, target, options))
    return error;
  return lowered;
}

Expected<std::unique_ptr<llvm::Module>>
ulpine::compileToLLVM(ModuleOp module, const Backend &backend,
                      const CompileOptions &options,
                      llvm::LLVMContext &context) {
  return lowerFully(module, backend, options, context,
                    /*defersAngles=*/nullptr);
}

Expected<std::string> ulpine::compile(ModuleOp module, const Backend &backend,
                                      const CompileOptions &options,
                                      raw_ostream &warnings) {
  if (Error error = checkLLVMVersion(options))
    return error;
  if (options.output == OutputKind::MLIR) {
    if (Error error = lowerMath(module, backend.getTarget(), options))
      return error;
    markEstimates(module);
    std::string text;
    llvm::raw_string_ostream(text) << module << '\n';
    return text;
  }
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> lowered;
  bool defersAngles = false;
  if (Error error = lowerFully(module, backend, options, context, &defersAngles)
                        .moveInto(lowered))
    return error;
  if (Error error = options.expandsOnly ? backend.prepare(*lowered)
                    : defersAngles
                        ? optimizeWithAngles(*lowered, backend, options)
                        : backend.optimize(*lowered))
    return error;
  return emitOutput(*lowered, backend, options, warnings);
}

Expected<std::string>
ulpine::compileMLIR(std::unique_ptr<llvm::MemoryBuffer> source,
                    const CompileOptions &options, raw_ostream &diagnostics) {
  DialectRegistry registry;
  registerEverything(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(source), llvm::SMLoc());
  SourceMgrDiagnosticHandler handler(sources, &context, diagnostics);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return llvm::make_error<AlreadyReported>();
  Expected<Backend> backend =
      chooseBackend([&] { return inferTarget(*module); }, options);
  if (!backend)
    return backend.takeError();
  return compile(*module, *backend, options, diagnostics);
}
