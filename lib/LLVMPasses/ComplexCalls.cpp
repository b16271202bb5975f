//===- ComplexCalls.cpp - C's complex functions, in any ABI ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ComplexCalls.h"

#include "ulpine/Emit/LLVMEmitter.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using ulpine::ComplexRoutine;

static unsigned countMembers(Type *aggregate) {
  return aggregate->isArrayTy() ? aggregate->getArrayNumElements()
                                : aggregate->getStructNumElements();
}

/// How many parts of type `real` a value holds. It is far too many if it holds
/// anything else.
static uint64_t countParts(Type *type, Type *real) {
  constexpr uint64_t kTooMany = 100;
  if (type->isAggregateType()) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < countMembers(type); ++i)
      sum += countParts(ExtractValueInst::getIndexedType(type, i), real);
    return sum;
  }
  if (type->isScalableTy() ||
      !(type->getScalarType() == real || type->isIntOrIntVectorTy()))
    return kTooMany;
  uint64_t bits = type->getPrimitiveSizeInBits(),
           width = real->getPrimitiveSizeInBits();
  return bits % width == 0 ? bits / width : kTooMany;
}

static Type *realOf(const CallBase &call, const ComplexRoutine &routine) {
  return toLLVMType(routine.format->carrier(), call.getContext());
}

static auto operandsOf(const CallBase &call) {
  return drop_begin(call.args(), call.hasStructRetAttr());
}

bool ulpine::hasKnownAbi(const CallBase &call, const ComplexRoutine &routine) {
  Type *real = realOf(call, routine);
  uint64_t operands = 0;
  for (const Value *operand : operandsOf(call))
    operands += operand->getType()->isPointerTy()
                    ? 2
                    : countParts(operand->getType(), real);
  const Formula &formula = routine.function->formula();
  return operands == formula.numFloats &&
         (call.hasStructRetAttr() ? 2 : countParts(call.getType(), real)) ==
             formula.numResults;
}

static void appendParts(IRBuilderBase &builder, Value *value, Type *real,
                        SmallVectorImpl<Value *> &parts) {
  Type *type = value->getType();
  if (type->isAggregateType()) {
    for (unsigned i = 0; i < countMembers(type); ++i)
      appendParts(builder, builder.CreateExtractValue(value, i), real, parts);
  } else if (uint64_t count = countParts(type, real); count == 1) {
    parts.push_back(builder.CreateBitCast(value, real));
  } else {
    value = builder.CreateBitCast(value, FixedVectorType::get(real, count));
    for (uint64_t i = 0; i < count; ++i)
      parts.push_back(builder.CreateExtractElement(value, i));
  }
}

SmallVector<Value *, 3> ulpine::readParts(IRBuilderBase &builder,
                                          CallBase &call,
                                          const ComplexRoutine &routine) {
  Type *real = realOf(call, routine);
  SmallVector<Value *, 3> parts;
  for (Value *operand : operandsOf(call))
    appendParts(builder,
                operand->getType()->isPointerTy()
                    ? builder.CreateLoad(StructType::get(real, real), operand)
                    : operand,
                real, parts);
  return parts;
}

/// Takes as many from the front of `parts` as `type` holds.
static Value *assemble(IRBuilderBase &builder, Type *type,
                       ArrayRef<Value *> &parts) {
  if (type->isAggregateType()) {
    Value *whole = PoisonValue::get(type);
    for (unsigned i = 0; i < countMembers(type); ++i)
      whole = builder.CreateInsertValue(
          whole,
          assemble(builder, ExtractValueInst::getIndexedType(type, i), parts),
          i);
    return whole;
  }
  Type *real = parts.front()->getType();
  uint64_t count = countParts(type, real);
  if (count == 1)
    return builder.CreateBitCast(parts.consume_front(), type);
  Value *lanes = PoisonValue::get(FixedVectorType::get(real, count));
  for (uint64_t i = 0; i < count; ++i)
    lanes = builder.CreateInsertElement(lanes, parts.consume_front(), i);
  return builder.CreateBitCast(lanes, type);
}

void ulpine::replaceWithParts(IRBuilderBase &builder, CallBase &call,
                              ArrayRef<Value *> parts) {
  Type *real = parts.front()->getType();
  if (call.hasStructRetAttr())
    builder.CreateStore(assemble(builder, StructType::get(real, real), parts),
                        call.getArgOperand(0));
  else
    call.replaceAllUsesWith(assemble(builder, call.getType(), parts));
  auto *invoke = dyn_cast<InvokeInst>(&call);
  (invoke ? changeToCall(invoke) : &call)->eraseFromParent();
}
