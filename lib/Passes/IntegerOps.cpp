//===- IntegerOps.cpp - Ops on integers of any width ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IntegerOps.h"

#include "ulpine/EmitMLIR/MLIREmitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using ulpine::createSplat;
using ulpine::withElementType;

/// `value`, with an index made 64 bits wide.
static Value asInteger(ImplicitLocOpBuilder &builder, Value value) {
  if (!getElementTypeOrSelf(value).isIndex())
    return value;
  return arith::IndexCastOp::create(
      builder, withElementType(value.getType(), builder.getI64Type()), value);
}

Value ulpine::fitExponent(ImplicitLocOpBuilder &builder, Value exponent,
                          unsigned width) {
  exponent = asInteger(builder, exponent);
  unsigned given = getElementTypeOrSelf(exponent).getIntOrFloatBitWidth();
  mlir::Type fitted =
      withElementType(exponent.getType(), builder.getIntegerType(width));
  if (given == width)
    return exponent;
  if (given < width)
    return arith::ExtSIOp::create(builder, fitted, exponent);

  auto constant = [&](const APInt &value) {
    return createSplat(builder, exponent.getType(), value.sext(given));
  };
  Value parity =
      arith::AndIOp::create(builder, exponent, constant(APInt(width, 1)));
  auto withParity = [&](const APInt &even) -> Value {
    return arith::OrIOp::create(builder, constant(even), parity);
  };
  exponent = arith::MinSIOp::create(
      builder, exponent, withParity(APInt::getSignedMaxValue(width) - 1));
  exponent = arith::MaxSIOp::create(
      builder, exponent, withParity(APInt::getSignedMinValue(width)));
  return arith::TruncIOp::create(builder, fitted, exponent);
}

/// By squaring, with no loop. 0 to a negative power gives 0.
static Value emitPower(ImplicitLocOpBuilder &builder, ValueRange operands) {
  using Is = arith::CmpIPredicate;
  mlir::Type resultType = operands[0].getType();
  Value base = asInteger(builder, operands[0]);
  Value exponent = asInteger(builder, operands[1]);
  unsigned width = getElementTypeOrSelf(base).getIntOrFloatBitWidth();
  auto constant = [&](const APInt &value) {
    return createSplat(builder, base.getType(), value);
  };
  Value zero = constant(APInt::getZero(width)), one = constant(APInt(width, 1));

  Value power = one, square = base;
  for (unsigned bit = 0; bit < std::max(width - 1, 1U); ++bit) {
    if (bit != 0)
      square = arith::MulIOp::create(builder, square, square);
    Value masked = arith::AndIOp::create(
        builder, exponent, constant(APInt::getOneBitSet(width, bit)));
    Value isSet = arith::CmpIOp::create(builder, Is::ne, masked, zero);
    power = arith::MulIOp::create(
        builder, power, arith::SelectOp::create(builder, isSet, square, one));
  }

  // With a negative exponent only 1 and -1 survive, and their powers are right.
  Value isNegative = arith::CmpIOp::create(builder, Is::slt, exponent, zero);
  Value isOne = arith::CmpIOp::create(builder, Is::eq, base, one);
  Value isMinusOne = arith::CmpIOp::create(builder, Is::eq, base,
                                           constant(APInt::getAllOnes(width)));
  Value reciprocal = arith::SelectOp::create(
      builder, arith::OrIOp::create(builder, isOne, isMinusOne), power, zero);
  power = arith::SelectOp::create(builder, isNegative, reciprocal, power);
  return power.getType() == resultType
             ? power
             : arith::IndexCastOp::create(builder, resultType, power);
}

static Value emitAbs(ImplicitLocOpBuilder &builder, ValueRange operands) {
  Value zero = arith::ConstantOp::create(
      builder, builder.getZeroAttr(operands[0].getType()));
  return arith::MaxSIOp::create(
      builder, operands[0], arith::SubIOp::create(builder, zero, operands[0]));
}

const ulpine::IntegerOp *ulpine::findIntegerOp(StringRef name) {
  static constexpr std::array<IntegerOp, 2> kOps = {
      {{"math.ipowi", emitPower, false}, {"math.absi", emitAbs, true}}};
  const auto *found =
      llvm::find_if(kOps, [&](const IntegerOp &op) { return op.name == name; });
  return found == kOps.end() ? nullptr : found;
}
