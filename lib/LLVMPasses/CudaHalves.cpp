//===- CudaHalves.cpp - The math of CUDA's 16-bit headers -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cuda_fp16.h and cuda_bf16.h define `hexp` and its like as static functions
// round inline PTX. They are known by name, until they are inlined.
//
//===----------------------------------------------------------------------===//

#include "Placeholders.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

/// Erases the body, and the header's helpers that only it called.
static void eraseBodyAndHelpers(Function &function,
                                SmallVectorImpl<Function *> &dead) {
  SmallPtrSet<Function *, 4> helpers;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction);
        call && call->getCalledFunction())
      helpers.insert(call->getCalledFunction());
  function.dropAllReferences();
  for (Function *helper : helpers)
    if (helper->use_empty() && helper->hasLocalLinkage()) {
      eraseBodyAndHelpers(*helper, dead);
      dead.push_back(helper);
    }
}

/// The operand is a `byval` struct. A pair is returned through a pointer.
static bool hasHeadersSignature(const Function &function, bool isPair) {
  return function.arg_size() == 1U + isPair &&
         function.getArg(isPair)->hasByValAttr() &&
         (isPair ? function.hasStructRetAttr()
                 : function.getReturnType()->isStructTy());
}

static void defineAsRoutine(Function &function, StringRef symbol, Type *type,
                            bool isApproximate) {
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  LoadInst *x = builder.CreateAlignedLoad(
      type, function.getArg(function.arg_size() - 1), Align(2));
  CallInst *y = ulpine::callPlaceholder(builder, *x, symbol, type, x);
  y->setHasApproxFunc(isApproximate);
  if (function.hasStructRetAttr()) {
    builder.CreateAlignedStore(y, function.getArg(0), Align(2));
    builder.CreateRetVoid();
    return;
  }
  Type *result = function.getReturnType();
  builder.CreateRet(builder.CreateInsertValue(
      PoisonValue::get(result),
      builder.CreateBitCast(y, result->getStructElementType(0)), 0));
}

void ulpine::raiseCudaHalves(Module &module, const LLVMExpandOptions &options) {
  if (!module.getTargetTriple().isNVPTX() || options.library)
    return;
  static const Regex mangled(
      "^_ZL?[0-9]+h(2?)(exp|exp2|exp10|log|log2|log10|sin|cos|tanh|r?sqrt)"
      "(_approx)?([67]__half|1[34]__nv_bfloat16)2?$");
  SmallVector<llvm::Function *> dead;
  for (llvm::Function &function : module) {
    SmallVector<StringRef> parts;
    if (function.isDeclaration() || !function.isDiscardableIfUnused() ||
        !mangled.match(function.getName(), &parts))
      continue;
    bool isPair = !parts[1].empty();
    std::string symbol = ("__ocml_" + parts[2] + "_f16").str();
    if (!hasHeadersSignature(function, isPair) ||
        !options.filter.allows(findRoutines(symbol)[0]->meaning->op))
      continue;
    Type *lane = parts[4].ends_with("half")
                     ? Type::getHalfTy(module.getContext())
                     : Type::getBFloatTy(module.getContext());
    eraseBodyAndHelpers(function, dead);
    defineAsRoutine(function, symbol,
                    isPair ? FixedVectorType::get(lane, 2) : lane,
                    /*isApproximate=*/!parts[3].empty());
  }
  for (llvm::Function *helper : dead)
    helper->eraseFromParent();
}
