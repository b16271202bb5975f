//===- IntegerPowers.cpp - Whole exponents of any width -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "IntegerPowers.h"

#include "ulpine/Emit/MLIREmitter.h"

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

Value ulpine::fitExponent(ImplicitLocOpBuilder &builder, Value exponent, unsigned width) {
  exponent = asInteger(builder, exponent);
  unsigned given = getElementTypeOrSelf(exponent).getIntOrFloatBitWidth();
  mlir::Type fitted = withElementType(exponent.getType(), builder.getIntegerType(width));
  if (given == width)
    return exponent;
  if (given < width)
    return arith::ExtSIOp::create(builder, fitted, exponent);

  auto constant = [&](const APInt &value) {
    return createSplat(builder, exponent.getType(), value.sext(given));
  };
  Value parity = arith::AndIOp::create(builder, exponent, constant(APInt(width, 1)));
  auto withParity = [&](const APInt &even) -> Value {
    return arith::OrIOp::create(builder, constant(even), parity);
  };
  exponent = arith::MinSIOp::create(builder, exponent, withParity(APInt::getSignedMaxValue(width) - 1));
  exponent = arith::MaxSIOp::create(builder, exponent, withParity(APInt::getSignedMinValue(width)));
  return arith::TruncIOp::create(builder, fitted, exponent);
}

Value ulpine::emitIntegerPower(ImplicitLocOpBuilder &builder, Value base, Value exponent) {
  using Is = arith::CmpIPredicate;
  mlir::Type resultType = base.getType();
  base = asInteger(builder, base);
  exponent = asInteger(builder, exponent);
  unsigned width = getElementTypeOrSelf(base).getIntOrFloatBitWidth();
  auto constant = [&](const APInt &value) { return createSplat(builder, base.getType(), value); };
  Value zero = constant(APInt::getZero(width)), one = constant(APInt(width, 1));

  Value power = one, square = base;
  for (unsigned bit = 0; bit < std::max(width - 1, 1U); ++bit) {
    if (bit != 0)
      square = arith::MulIOp::create(builder, square, square);
    Value masked = arith::AndIOp::create(builder, exponent, constant(APInt::getOneBitSet(width, bit)));
    Value isSet = arith::CmpIOp::create(builder, Is::ne, masked, zero);
    power = arith::MulIOp::create(builder, power, arith::SelectOp::create(builder, isSet, square, one));
  }

  // With a negative exponent only 1 and -1 survive, and their powers are right.
  Value isNegative = arith::CmpIOp::create(builder, Is::slt, exponent, zero);
  Value isOne = arith::CmpIOp::create(builder, Is::eq, base, one);
  Value isMinusOne = arith::CmpIOp::create(builder, Is::eq, base, constant(APInt::getAllOnes(width)));
  Value reciprocal = arith::SelectOp::create(builder, arith::OrIOp::create(builder, isOne, isMinusOne), power, zero);
  power = arith::SelectOp::create(builder, isNegative, reciprocal, power);
  return power.getType() == resultType ? power : arith::IndexCastOp::create(builder, resultType, power);
}
