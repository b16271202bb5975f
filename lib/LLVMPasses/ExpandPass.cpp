//===- ExpandPass.cpp - ulpine-expand, for opt and clang ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallExpander.h"
#include "ulpine/LLVMPasses/Passes.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

// Expanded before the vectoriser, a rare path would be flattened and run on
// every iteration. Expanded only after it, powf(2, x) would have become exp2,
// and constants would have been folded with the host's libm. So calls become
// placeholders first, and are expanded last.

using namespace llvm;
using ulpine::kPlaceholderPrefix;
using ulpine::MathCall;

static void report(const Instruction &where, const Twine &message,
                   DiagnosticSeverity severity) {
  where.getContext().diagnose(DiagnosticInfoUnsupported(
      *where.getFunction(), message, where.getDebugLoc(), severity));
}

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

static void expandFunction(Function &function,
                           const ulpine::LLVMExpandOptions &options) {
  std::vector<MathCall> calls = ulpine::findMathCalls(function);
  // Sign operations need no recipe in any type, so they get no warning.
  erase_if(calls, [&](const MathCall &call) {
    ArrayRef<const ulpine::Routine *> named = ulpine::findRoutines(call.symbol);
    return !options.filter.allows(named.empty() ? "" : named[0]->meaning->op) ||
           (!call.routine &&
            is_contained({"llvm.fabs", "llvm.copysign"}, call.symbol));
  });
  if (calls.empty())
    return;
  Expected<ulpine::Target> target =
      ulpine::findTarget(function, options.target);
  ulpine::CallExpander expander(function, target ? *target : ulpine::Target(),
                                options.budget);
  erase_if(calls, [&](const MathCall &call) {
    return call.routine && expander.isNative(call);
  });
  if (!target) {
    std::string reason = toString(target.takeError());
    if (!calls.empty())
      report(*calls.front().instruction,
             "Ulpine leaves the math in '" + function.getName() +
                 "' alone: " + reason,
             DS_Warning);
    return;
  }

  // From the last, so that each split of a block moves few instructions.
  for (const MathCall &call : reverse(calls)) {
    Error error = call.routine ? expander.expand(call) : explainMismatch(call);
    if (!error)
      continue;
    // A library can still serve a call, and on a CPU an intrinsic too, but a
    // budget must be met.
    bool isServed =
        (call.routine ? !call.function()
                      : target->isCpu() || !call.symbol.starts_with("llvm."));
    std::string type;
    raw_string_ostream(type)
        << *(call.operands().empty() ? call.instruction : call.operands()[0])
                ->getType();
    report(*call.instruction,
           formatv("Ulpine cannot expand '{0}' on {1} for {2}: {3}",
                   call.symbol, type, target->name, toString(std::move(error))),
           isServed || options.keepsUnsupported ? DS_Warning : DS_Error);
  }
}

PreservedAnalyses ulpine::LLVMExpandPass::run(Module &module,
                                              ModuleAnalysisManager &) {
  for (llvm::Function &function : module)
    expandFunction(function, options);
  auto isPlaceholder = [](const Constant *symbol) {
    return symbol->getName().starts_with(kPlaceholderPrefix);
  };
  if (any_of(make_pointer_range(module), isPlaceholder))
    removeFromUsedLists(module, isPlaceholder);
  for (llvm::Function &function : make_early_inc_range(module)) {
    function.removeDeadConstantUsers();
    if (function.isDeclaration() && function.use_empty() &&
        (function.isIntrinsic() || isPlaceholder(&function) ||
         isVendorSymbol(function.getName())))
      function.eraseFromParent();
  }
  return PreservedAnalyses::none();
}

static Function *declarePlaceholder(Module &module, StringRef symbol,
                                    FunctionType *type) {
  std::string name;
  raw_string_ostream(name) << kPlaceholderPrefix << symbol << '#' << *type;
  // The vector ABI's syntax reserves brackets and commas.
  std::ranges::replace_if(
      name, [](char c) { return StringRef("(), <>").contains(c); }, '_');
  auto *placeholder =
      cast<Function>(module.getOrInsertFunction(name, type).getCallee());
  placeholder->setDoesNotAccessMemory();
  for (auto kind : {Attribute::NoUnwind, Attribute::WillReturn,
                    Attribute::NoSync, Attribute::Speculatable})
    placeholder->addFnAttr(kind);
  return placeholder;
}

/// Tells the vectorisers that the scalar placeholder has forms of every width.
static void offerVectorForms(CallInst &call, StringRef symbol,
                             bool hasScalableVectors) {
  Module &module = *call.getModule();
  FunctionType *scalar = call.getFunctionType();
  SmallVector<ElementCount> widths;
  for (unsigned lanes : {2, 4, 8, 16, 32})
    widths.push_back(ElementCount::getFixed(lanes));
  if (hasScalableVectors && all_equal(scalar->subtypes()) &&
      scalar->getReturnType()->getScalarSizeInBits() >= 32)
    widths.push_back(ElementCount::getScalable(
        128 / scalar->getReturnType()->getScalarSizeInBits()));

  SmallVector<std::string> variants;
  for (ElementCount width : widths) {
    auto types = map_to_vector(scalar->subtypes(), [&](Type *type) -> Type * {
      return VectorType::get(type, width);
    });
    Function *vector = declarePlaceholder(
        module, symbol,
        FunctionType::get(types[0], ArrayRef(types).drop_front(), false));
    if (vector->use_empty())
      appendToCompilerUsed(module, vector);
    variants.push_back(formatv(
        "_ZGV{0}{1}_{2}({3})",
        width.isScalable() ? "sNx"
                           : "_LLVM_N" + std::to_string(width.getFixedValue()),
        std::string(scalar->getNumParams(), 'v'),
        call.getCalledFunction()->getName(), vector->getName()));
  }
  VFABI::setVectorVariantNames(&call, variants);
}

PreservedAnalyses ulpine::LLVMPlaceholderPass::run(Module &module,
                                                   ModuleAnalysisManager &) {
  for (llvm::Function &function : module) {
    std::optional<Target> target =
        expectedToOptional(findTarget(function, options.target));
    if (!target)
      continue;
    bool hasSve = function.getFnAttribute("target-features")
                      .getValueAsString()
                      .contains("+sve");
    for (const MathCall &call : findMathCalls(function)) {
      if (!call.routine || !call.function() ||
          !call.function()->isCertified() ||
          !options.filter.allows(call.routine->meaning->op) ||
          call.routine->numReturned != call.routine->results.size())
        continue;
      auto operands = call.operands();
      auto types = map_to_vector(operands, std::mem_fn(&Value::getType));
      auto *type = FunctionType::get(call.instruction->getType(), types,
                                     /*isVarArg=*/false);
      CallInst *placeholder =
          IRBuilder<>(call.instruction)
              .CreateCall(declarePlaceholder(module, call.symbol, type),
                          operands);
      // These hold the call's own budget.
      if (isa<FPMathOperator>(placeholder))
        placeholder->copyFastMathFlags(call.instruction);
      placeholder->copyMetadata(*call.instruction, {LLVMContext::MD_fpmath});
      if (target->isCpu() && type->getReturnType()->isFloatingPointTy())
        offerVectorForms(*placeholder, call.symbol, hasSve);
      call.instruction->replaceAllUsesWith(placeholder);
      call.instruction->eraseFromParent();
    }
  }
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
  LLVMExpandOptions byDefault = parseOrExit(defaultOptions);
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
  builder.registerPipelineStartEPCallback(
      [byDefault](ModulePassManager &passes, OptimizationLevel) {
        passes.addPass(LLVMPlaceholderPass(byDefault));
      });
  builder.registerOptimizerLastEPCallback([byDefault](ModulePassManager &passes,
                                                      OptimizationLevel level,
                                                      ThinOrFullLTOPhase) {
    passes.addPass(LLVMExpandPass(byDefault));
    if (level == OptimizationLevel::O0)
      return;
    FunctionPassManager cleanUp;
    cleanUp.addPass(EarlyCSEPass());
    cleanUp.addPass(InstCombinePass());
    passes.addPass(createModuleToFunctionPassAdaptor(std::move(cleanUp)));
  });
}
