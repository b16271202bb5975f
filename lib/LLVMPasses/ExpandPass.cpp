//===- ExpandPass.cpp - Expands math in LLVM IR ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallExpander.h"
#include "Placeholders.h"
#include "StrictFunctions.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <set>

using namespace llvm;
using ulpine::LLVMExpandOptions;
using ulpine::MathCall;

namespace {
/// Tells of the calls that are left, once for each subject and cause.
class Reporter {
public:
  explicit Reporter(const LLVMExpandOptions &options) : options(options) {}

  /// `isServed` says that a library can still compute the call.
  void report(const MathCall &call, StringRef subject, const std::string &cause,
              const Twine &what, bool isServed) {
    bool isError =
        options.requiresAll || !(isServed || options.keepsUnsupported);
    if (told.emplace(subject, cause).second)
      call.instruction->getContext().diagnose(DiagnosticInfoUnsupported(
          *call.instruction->getFunction(), what + ": " + cause,
          call.instruction->getDebugLoc(), isError ? DS_Error : DS_Warning));
  }

private:
  const LLVMExpandOptions &options;
  std::set<std::pair<std::string, std::string>> told;
};
} // namespace

static Error explainMismatch(const MathCall &call) {
  if (call.symbol.starts_with("llvm."))
    return createStringError(
        "there are recipes for half, bfloat, float and double, with 32-bit "
        "exponents; convert the operands");
  if (ulpine::findRoutines(call.symbol).empty())
    return createStringError(ulpine::whyNotRaised(call.symbol) +
                             "; link the vendor's library");
  return createStringError("its signature is not the library's");
}

/// Whether any library gives the call the bits that Ulpine would.
static bool isExact(const MathCall &call) {
  return call.routine &&
         (call.function() ? !call.function()->isCertified()
                          : !call.routine->meaning->op.starts_with("ulpine."));
}

static void expandFunction(Function &function, const LLVMExpandOptions &options,
                           Reporter &reporter) {
  ulpine::relaxIfHarmless(function, options);
  ulpine::rejoinResults(function);
  std::vector<MathCall> calls = ulpine::findMathCalls(function, options);
  if (calls.empty())
    return;
  Expected<ulpine::Target> target =
      ulpine::findTarget(function, options.target);
  ulpine::CallExpander expander(function, target ? *target : ulpine::Target(),
                                options);
  erase_if(calls, [&](const MathCall &call) {
    if (!call.obstacle.empty() && !isExact(call))
      reporter.report(call, call.symbol, call.obstacle.str(),
                      "Ulpine: the call of '" + call.symbol + "' in '" +
                          function.getName() + "' is not raised",
                      /*isServed=*/true);
    return !call.obstacle.empty() || (call.routine && expander.mayStay(call));
  });
  if (!target) {
    std::string reason = toString(target.takeError());
    const Triple &triple = function.getParent()->getTargetTriple();
    // A GPU has no library behind an intrinsic.
    bool isServed = !(triple.isAMDGCN() || triple.isNVPTX()) ||
                    none_of(calls, [](const MathCall &call) {
                      return call.symbol.starts_with("llvm.") && !call.routine;
                    });
    if (!calls.empty())
      reporter.report(calls.front(), function.getName(), reason,
                      "Ulpine leaves the math in '" + function.getName() +
                          "' alone",
                      isServed);
    return;
  }
  // From the last, so that each split of a block moves few instructions.
  for (const MathCall &call : reverse(calls)) {
    Error error = call.routine ? expander.expand(call) : explainMismatch(call);
    if (!error)
      continue;
    // A library can still serve a call, and on a CPU an intrinsic too, but a
    // budget must be met.
    bool isServed = call.routine
                        ? !call.function()
                        : target->isCpu() || !call.symbol.starts_with("llvm.");
    std::string subject = formatv(
        "'{0}' on {1}", call.symbol,
        *(call.operands().empty() ? call.instruction : call.operands()[0])
             ->getType());
    reporter.report(call, subject, toString(std::move(error)),
                    "Ulpine cannot expand " + subject + " for " + target->name,
                    isServed);
  }
}

/// Those that an expansion has left without a caller.
static void eraseDeadCallees(Module &module,
                             const SmallPtrSetImpl<Function *> &unusedBefore) {
  auto isOwn = [](const Constant *symbol) {
    return ulpine::isPlaceholder(*symbol);
  };
  if (any_of(make_pointer_range(module), isOwn))
    removeFromUsedLists(module, isOwn);
  for (Function &function : make_early_inc_range(module)) {
    function.removeDeadConstantUsers();
    bool isMath = function.isIntrinsic() ||
                  ulpine::isVendorSymbol(function.getName()) ||
                  (function.isDeclaration() &&
                   !ulpine::findRoutines(function.getName()).empty() &&
                   !unusedBefore.contains(&function));
    if (function.use_empty() &&
        (function.isDeclaration() || function.isDiscardableIfUnused()) &&
        (isMath || isOwn(&function)))
      function.eraseFromParent();
  }
}

PreservedAnalyses ulpine::LLVMExpandPass::run(Module &module,
                                              ModuleAnalysisManager &) {
  SmallPtrSet<llvm::Function *, 8> unused(
      from_range, make_filter_range(make_pointer_range(module),
                                    std::mem_fn(&Value::use_empty)));
  Reporter reporter(options);
  // The body of a vendor's routine either goes, or has been told of.
  for (llvm::Function &function : module)
    if (!isVendorSymbol(function.getName()) ||
        !function.isDiscardableIfUnused())
      expandFunction(function, options, reporter);
  eraseDeadCallees(module, unused);
  return PreservedAnalyses::none();
}

/// The callbacks have no way to return a message.
static ulpine::LLVMExpandOptions parseOrExit(StringRef text) {
  auto options = ulpine::LLVMExpandOptions::parse(text);
  if (!options)
    reportFatalUsageError("ulpine-expand: " +
                          Twine(toString(options.takeError())));
  return *options;
}

void ulpine::registerLLVMPasses(PassBuilder &builder,
                                StringRef defaultOptions) {
  builder.registerPipelineParsingCallback(
      [](StringRef name, ModulePassManager &passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        constexpr StringLiteral kName = "ulpine-expand";
        if (!PassBuilder::checkParametrizedPassName(name, kName))
          return false;
        passes.addPass(LLVMExpandPass(
            parseOrExit(name.drop_front(kName.size()).trim("<>"))));
        return true;
      });
  addLLVMPasses(builder, parseOrExit(defaultOptions));
}

void ulpine::addLLVMPasses(PassBuilder &builder,
                           const LLVMExpandOptions &options) {
  builder.registerPipelineStartEPCallback(
      [options](ModulePassManager &passes, OptimizationLevel) {
        passes.addPass(LLVMPlaceholderPass(options));
      });
  builder.registerOptimizerLastEPCallback([options](ModulePassManager &passes,
                                                    OptimizationLevel level,
                                                    ThinOrFullLTOPhase) {
    passes.addPass(LLVMExpandPass(options));
    if (level == OptimizationLevel::O0)
      return;
    FunctionPassManager cleanUp;
    cleanUp.addPass(EarlyCSEPass());
    cleanUp.addPass(InstCombinePass());
    passes.addPass(createModuleToFunctionPassAdaptor(std::move(cleanUp)));
  });
}
