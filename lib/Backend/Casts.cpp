//===- Casts.cpp - Mends what LLVM's back ends convert badly --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Backend/Casts.h"

#include "ulpine/Emit/Conversion.h"
#include "ulpine/Emit/LLVMEmitter.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;
using ulpine::Conversion;
using ulpine::NumberType;

static std::optional<NumberType> findNumberType(Type *type, bool isSigned) {
  type = type->getScalarType();
  if (type->isIntegerTy())
    return NumberType{nullptr, type->getIntegerBitWidth(), isSigned};
  const ulpine::Format *format = type->isHalfTy()     ? &ulpine::kF16
                                 : type->isBFloatTy() ? &ulpine::kBF16
                                 : type->isFloatTy()  ? &ulpine::kF32
                                 : type->isDoubleTy() ? &ulpine::kF64
                                                      : nullptr;
  return format ? std::optional(NumberType{format}) : std::nullopt;
}

/// Nothing for what is no conversion, or leaves its rounding or its exceptions
/// to the floating-point environment.
static std::optional<RoundingMode>
findRounding(const Instruction &instruction) {
  if (isa<FPTruncInst, FPExtInst, SIToFPInst, UIToFPInst, FPToSIInst,
          FPToUIInst>(instruction))
    return RoundingMode::NearestTiesToEven;
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (!call)
    return std::nullopt;
  if (call->getIntrinsicID() == Intrinsic::fptrunc_round)
    return convertStrToRoundingMode(
        cast<MDString>(
            cast<MetadataAsValue>(call->getArgOperand(1))->getMetadata())
            ->getString());
  // MLIR lowers a truncf with a rounding mode to the first of these.
  if (!is_contained({Intrinsic::experimental_constrained_fptrunc,
                     Intrinsic::experimental_constrained_sitofp,
                     Intrinsic::experimental_constrained_uitofp},
                    call->getIntrinsicID()))
    return std::nullopt;
  const auto *constrained = cast<ConstrainedFPIntrinsic>(call);
  return constrained->getExceptionBehavior() == fp::ebIgnore &&
                 constrained->getRoundingMode() != RoundingMode::Dynamic
             ? constrained->getRoundingMode()
             : std::nullopt;
}

static std::optional<Conversion>
findConversion(const Instruction &instruction) {
  std::optional<RoundingMode> rounding = findRounding(instruction);
  if (!rounding)
    return std::nullopt;
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  bool isSigned = call ? call->getIntrinsicID() ==
                             Intrinsic::experimental_constrained_sitofp
                       : isa<SIToFPInst, FPToSIInst>(instruction);
  auto from = findNumberType(instruction.getOperand(0)->getType(), isSigned),
       to = findNumberType(instruction.getType(), isSigned);
  return from && to ? std::optional(Conversion{*from, *to, *rounding})
                    : std::nullopt;
}

/// AMD merges a product or an FMA with its conversion to f16, unasked.
static bool wouldSkipRounding(const Instruction &cast,
                              const Conversion &conversion,
                              const ulpine::Target &target) {
  if (target.kind != ulpine::Target::Kind::Amd ||
      conversion.from.format != &ulpine::kF32 ||
      conversion.to.format != &ulpine::kF16)
    return false;
  const auto *source = dyn_cast<Instruction>(cast.getOperand(0));
  if (!source || !isa<FPMathOperator>(source) || source->hasAllowContract())
    return false;
  const auto *call = dyn_cast<IntrinsicInst>(source);
  return source->getOpcode() == Instruction::FMul ||
         (call && call->getIntrinsicID() == Intrinsic::fma);
}

static Value *mapOverLanes(IRBuilderBase &builder, Value *operand, Type *result,
                           function_ref<Value *(Value *)> body) {
  auto *vector = dyn_cast<FixedVectorType>(result);
  if (!vector)
    return body(operand);
  Value *lanes = PoisonValue::get(vector);
  for (uint64_t lane = 0; lane < vector->getNumElements(); ++lane)
    lanes = builder.CreateInsertElement(
        lanes, body(builder.CreateExtractElement(operand, lane)), lane);
  return lanes;
}

static Value *emitConversion(IRBuilderBase &builder,
                             const Conversion &conversion,
                             const ulpine::Graph &graph,
                             const ulpine::Target &target, Value *operand,
                             Type *result) {
  auto inWords = [&](unsigned count) {
    return result->getWithNewType(
        builder.getIntNTy(count * NumberType::kWordWidth));
  };
  SmallVector<Value *> inputs;
  if (conversion.from.format) {
    inputs = {builder.CreateBitCast(
        operand, result->getWithNewType(
                     toLLVMType(graph.inputs[0], builder.getContext())))};
  } else {
    Value *whole = builder.CreateIntCast(operand, inWords(graph.inputs.size()),
                                         conversion.from.isSigned);
    for (size_t word = 0; word < graph.inputs.size(); ++word)
      inputs.push_back(builder.CreateTrunc(
          builder.CreateLShr(whole, word * NumberType::kWordWidth),
          inWords(1)));
  }
  SmallVector<Value *, 3> outputs = emitLLVM(builder, graph, target, inputs);
  if (conversion.to.format)
    return builder.CreateBitCast(outputs[0], result);
  Value *whole = Constant::getNullValue(inWords(outputs.size()));
  for (auto [word, output] : enumerate(outputs))
    whole = builder.CreateOr(
        builder.CreateShl(builder.CreateZExt(output, whole->getType()),
                          word * NumberType::kWordWidth),
        whole);
  return builder.CreateTrunc(whole, result);
}

/// Null for a conversion that may stay.
static Value *expandCast(Instruction &cast, const Conversion &conversion,
                         const ulpine::Target &target,
                         std::map<Conversion, ulpine::Graph> &graphs) {
  IRBuilder<> builder(&cast);
  Value *operand = cast.getOperand(0);
  Type *result = cast.getType(), *element = result->getScalarType();
  if (std::optional<ulpine::InlinePtx> ptx = conversion.findPtx(target))
    return mapOverLanes(builder, operand, result, [&](Value *lane) {
      auto *type = FunctionType::get(element, lane->getType(), false);
      return builder.CreateCall(InlineAsm::get(type, ptx->text,
                                               ptx->constraints,
                                               /*hasSideEffects=*/false),
                                lane);
    });
  if (isa<CallInst>(cast) || !conversion.isRightInLLVM(target) ||
      wouldSkipRounding(cast, conversion, target)) {
    auto [graph, isNew] = graphs.try_emplace(conversion);
    if (isNew)
      graph->second = conversion.trace(target);
    return emitConversion(builder, conversion, graph->second, target, operand,
                          result);
  }
  auto *vector = dyn_cast<FixedVectorType>(result);
  // AMD packs narrow integers without a mask, so that a lane out of range would
  // spoil its neighbour.
  if (vector && target.kind == ulpine::Target::Kind::Amd &&
      element->isIntegerTy() && element->getIntegerBitWidth() < 32)
    return builder.CreateTrunc(
        builder.CreateFreeze(builder.CreateFPToSI(
            operand, result->getWithNewType(builder.getInt32Ty()))),
        result);
  if (!isa<FPTruncInst, FPExtInst>(cast) || !vector ||
      !target.mayMisconvertHalves(vector->getNumElements()))
    return nullptr;
  return mapOverLanes(builder, operand, result, [&](Value *lane) {
    return builder.CreateFPCast(lane, element);
  });
}

void ulpine::expandCasts(Module &module, const Target &target) {
  std::map<Conversion, Graph> graphs;
  for (llvm::Function &function : module)
    for (Instruction &cast : make_early_inc_range(instructions(function)))
      if (std::optional<Conversion> conversion = findConversion(cast))
        if (Value *expanded = expandCast(cast, *conversion, target, graphs)) {
          cast.replaceAllUsesWith(expanded);
          cast.eraseFromParent();
        }
}
