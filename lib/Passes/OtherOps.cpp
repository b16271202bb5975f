//===- OtherOps.cpp - Complex ops, and narrow conversions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OtherOps.h"

#include "ulpine/Catalog/Function.h"
#include "ulpine/Functions/Conversions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

bool ulpine::isNarrowConversion(Operation *op) {
  if (!isa<arith::ExtFOp, arith::TruncFOp>(op))
    return false;
  Value narrow = isa<arith::ExtFOp>(op) ? op->getOperand(0) : op->getResult(0);
  return getElementTypeOrSelf(narrow).getIntOrFloatBitWidth() <= 8;
}

bool ulpine::isComplexMath(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return name.starts_with("complex.") &&
         (findFunctionOfOp(name) ||
          llvm::is_contained({"complex.atan2", "complex.powi", "complex.sign"},
                             name));
}

bool ulpine::isInRecognisedBody(Operation *op) {
  auto parent = dyn_cast<linalg::LinalgOp>(op->getParentOp());
  if (!parent)
    return false;
  // A named op prints no body, and would come back with the stock one.
  return !llvm::is_contained({"linalg.generic", "linalg.map", "linalg.reduce"},
                             parent->getName().getStringRef()) ||
         linalg::isaContractionOpInterface(parent);
}

llvm::Expected<ulpine::Graph>
ulpine::traceNarrowConversion(Operation *op, const Target &target) {
  const Format *from = findFormat(getElementTypeOrSelf(op->getOperand(0))),
               *to = findFormat(getElementTypeOrSelf(op->getResult(0)));
  if (!from || !to)
    return llvm::createStringError("convert it to f32 or f64 on the way");
  if (auto truncation = dyn_cast<arith::TruncFOp>(op);
      truncation && truncation.getRoundingmode().value_or(
                        arith::RoundingMode::to_nearest_even) !=
                        arith::RoundingMode::to_nearest_even)
    return llvm::createStringError(
        "Ulpine rounds to nearest only; drop the rounding mode");
  Tracer tracer;
  NodeId result =
      recipes::convertCarrier(tracer.addInput(from->carrier()), *from, *to,
                              {.isNative = [&](const Format &format) {
                                return target.convertsByte(format.name);
                              }});
  return tracer.finish({&result, 1});
}

/// By name, so that the library needs no more of MLIR.
static Value create(ImplicitLocOpBuilder &builder, StringRef name,
                    ValueRange operands, Type type) {
  return builder
      .create(builder.getLoc(), builder.getStringAttr(name), operands, type)
      ->getResult(0);
}

SmallVector<Value> ulpine::splitComplex(ImplicitLocOpBuilder &builder,
                                        ValueRange operands) {
  SmallVector<Value> parts;
  for (Value operand : operands)
    for (StringRef name : {"complex.re", "complex.im"})
      parts.push_back(
          create(builder, name, operand,
                 cast<ComplexType>(operand.getType()).getElementType()));
  return parts;
}

Value ulpine::joinComplex(ImplicitLocOpBuilder &builder, ValueRange parts) {
  return parts.size() == 1 ? parts[0]
                           : create(builder, "complex.create", parts,
                                    ComplexType::get(parts[0].getType()));
}
