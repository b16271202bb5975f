//===- StrictFunctions.cpp - strictfp that asks for nothing ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StrictFunctions.h"
#include "Placeholders.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

static Value *createPlain(ConstrainedFPIntrinsic &call) {
  IRBuilder<> builder(&call);
  if (isa<FPMathOperator>(call))
    builder.setFastMathFlags(call.getFastMathFlags());
  builder.setDefaultFPMathTag(call.getMetadata(LLVMContext::MD_fpmath));
  auto operands = to_vector_of<Value *>(call.args());
  operands.truncate(call.getNonMetadataArgCount());
  auto instruction = [&](unsigned opcode) {
    if (auto *compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&call))
      return builder.CreateFCmp(compare->getPredicate(), operands[0],
                                operands[1]);
    return Instruction::isCast(opcode)
               ? builder.CreateCast(Instruction::CastOps(opcode), operands[0],
                                    call.getType())
               : builder.CreateNAryOp(opcode, operands);
  };
  switch (call.getIntrinsicID()) {
#define INSTRUCTION(name, count, rounds, id)                                   \
  case Intrinsic::id:                                                          \
    return instruction(Instruction::name);
#define FUNCTION(name, count, rounds, id)                                      \
  case Intrinsic::id:                                                          \
    return builder.CreateIntrinsic(call.getType(), Intrinsic::name, operands);
#include "llvm/IR/ConstrainedOps.def"
  default:
    llvm_unreachable("the list has every constrained intrinsic");
  }
}

void ulpine::relaxIfHarmless(llvm::Function &function,
                             const LLVMExpandOptions &options) {
  auto isHarmless = [](const Instruction &instruction) {
    if (const auto *constrained =
            dyn_cast<ConstrainedFPIntrinsic>(&instruction))
      return constrained->isDefaultFPEnvironment();
    const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    return !isa<CallBase>(instruction) ||
           (intrinsic && intrinsic->onlyAccessesArgMemory());
  };
  if (!function.hasFnAttribute(Attribute::StrictFP) ||
      !all_of(instructions(function), isHarmless) ||
      findMathCalls(function, options).empty())
    return;
  function.removeFnAttr(Attribute::StrictFP);
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    if (auto *constrained = dyn_cast<ConstrainedFPIntrinsic>(&instruction)) {
      constrained->replaceAllUsesWith(createPlain(*constrained));
      constrained->eraseFromParent();
    } else if (auto *call = dyn_cast<CallBase>(&instruction)) {
      call->removeFnAttr(Attribute::StrictFP);
    }
  }
}

void ulpine::outlinePlaceholders(llvm::Function &function,
                                 const LLVMExpandOptions &options) {
  if (!function.hasFnAttribute(Attribute::StrictFP))
    return;
  auto calls = filter_to_vector(findMathCalls(function, options),
                                std::mem_fn(&MathCall::isPlaceholder));
  for (const MathCall &call : calls)
    cast<CallBase>(call.instruction)->removeFnAttr(Attribute::StrictFP);
  shareBodies(calls);
}
