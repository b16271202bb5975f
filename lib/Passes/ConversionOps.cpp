//===- ConversionOps.cpp - The conversions of the arith dialect -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConversionOps.h"

#include "PassSupport.h"
#include "ulpine/Passes/MathOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using ulpine::NumberType;

bool ulpine::isConversion(Operation *op) {
  return isa<arith::ExtFOp, arith::TruncFOp, arith::SIToFPOp, arith::UIToFPOp,
             arith::FPToSIOp, arith::FPToUIOp>(op);
}

static llvm::RoundingMode roundingOf(Operation *op) {
  using enum arith::RoundingMode;
  auto truncation = dyn_cast<arith::TruncFOp>(op);
  switch (truncation ? truncation.getRoundingmode().value_or(to_nearest_even)
                     : to_nearest_even) {
  case downward:
    return llvm::RoundingMode::TowardNegative;
  case upward:
    return llvm::RoundingMode::TowardPositive;
  case toward_zero:
    return llvm::RoundingMode::TowardZero;
  case to_nearest_away:
    return llvm::RoundingMode::NearestTiesToAway;
  case to_nearest_even:
    break;
  }
  return llvm::RoundingMode::NearestTiesToEven;
}

bool ulpine::isDirectedConversion(Operation *op) {
  return roundingOf(op) != llvm::RoundingMode::NearestTiesToEven;
}

std::optional<ulpine::Conversion> ulpine::describeConversion(Operation *op) {
  auto describe = [&](Value value) -> NumberType {
    Type element = getElementTypeOrSelf(value);
    if (!element.isInteger())
      return {findFormat(element)};
    return {nullptr, element.getIntOrFloatBitWidth(),
            isa<arith::SIToFPOp, arith::FPToSIOp>(op)};
  };
  NumberType from = describe(op->getOperand(0)),
             to = describe(op->getResult(0));
  if ((!from.format && from.integerWidth == 0) ||
      (!to.format && to.integerWidth == 0))
    return std::nullopt;
  return Conversion{from, to, roundingOf(op)};
}

bool ulpine::isStockConversion(Operation *op, const Target &target) {
  // Any stated mode becomes a constrained intrinsic, which few targets have.
  auto truncation = dyn_cast<arith::TruncFOp>(op);
  bool statesMode = truncation && truncation.getRoundingmode();
  if (std::optional<Conversion> conversion = describeConversion(op))
    return !statesMode && conversion->isRightInLLVM(target);
  auto isByte = [](Value value) {
    auto real = dyn_cast<FloatType>(getElementTypeOrSelf(value));
    return real && real.getWidth() <= 8;
  };
  return !isDirectedConversion(op) && !isByte(op->getOperand(0)) &&
         !isByte(op->getResult(0));
}

static Value createWordShift(ImplicitLocOpBuilder &builder, Type type,
                             size_t words) {
  return ulpine::createSplat(
      builder, type,
      APInt(getElementTypeOrSelf(type).getIntOrFloatBitWidth(),
            words * NumberType::kWordWidth));
}

static Type inWords(Type shape, size_t count) {
  return ulpine::withElementType(
      shape,
      IntegerType::get(shape.getContext(), count * NumberType::kWordWidth));
}

static SmallVector<Value> splitIntoWords(ImplicitLocOpBuilder &builder,
                                         Value value, const NumberType &type) {
  Type whole = inWords(value.getType(), type.countWords());
  value = type.isSigned && whole != value.getType()
              ? arith::ExtSIOp::create(builder, whole, value)
              : ulpine::resizeInteger(builder, value, whole);
  return llvm::map_to_vector(llvm::seq(type.countWords()), [&](unsigned word) {
    Value shifted =
        word == 0 ? value
                  : arith::ShRUIOp::create(
                        builder, value, createWordShift(builder, whole, word));
    return ulpine::resizeInteger(builder, shifted, inWords(whole, 1));
  });
}

static Value joinWords(ImplicitLocOpBuilder &builder, ValueRange words,
                       Type result) {
  Value joined = ulpine::resizeInteger(builder, words[0], result);
  for (size_t word = 1; word < words.size(); ++word) {
    Value part = ulpine::resizeInteger(builder, words[word], result);
    part = arith::ShLIOp::create(builder, part,
                                 createWordShift(builder, result, word));
    joined = arith::OrIOp::create(builder, joined, part);
  }
  return joined;
}

Value ulpine::emitConversion(ImplicitLocOpBuilder &builder,
                             const Conversion &conversion, const Graph &graph,
                             const Target &target, IntrinsicStyle style,
                             Value operand, Type element) {
  SmallVector<Value> inputs = {operand};
  if (!conversion.from.format)
    inputs = splitIntoWords(builder, operand, conversion.from);
  SmallVector<Value, 3> outputs =
      emitGraph(builder, graph, target, style, inputs,
                SmallVector<Type>(graph.results.size(), element));
  return conversion.to.format
             ? outputs[0]
             : joinWords(builder, outputs,
                         withElementType(operand.getType(), element));
}

Value ulpine::emitPtx(ImplicitLocOpBuilder &builder, const InlinePtx &ptx,
                      Value scalar, Type result) {
  return LLVM::InlineAsmOp::create(
             builder, result, scalar, ptx.text, ptx.constraints,
             /*has_side_effects=*/false, /*is_align_stack=*/false,
             LLVM::TailCallKind::None, /*asm_dialect=*/nullptr,
             /*operand_attrs=*/nullptr)
      .getRes();
}
