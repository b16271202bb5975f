//===- OpBudget.cpp - What an op asks of its own result -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpBudget.h"
#include "ulpine/Dialect/Attributes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace ulpine;
using mlir::arith::FastMathFlags;

static llvm::Expected<double> readMaxUlp(mlir::Attribute attribute) {
  double ulps = NAN;
  if (auto real = dyn_cast<mlir::FloatAttr>(attribute))
    ulps = real.getValueAsDouble();
  else if (auto whole = dyn_cast<mlir::IntegerAttr>(attribute))
    ulps = whole.getValue().roundToDouble(!whole.getType().isUnsignedInteger());
  if (ulps >= 0)
    return ulps;
  std::string given;
  llvm::raw_string_ostream(given) << attribute;
  return llvm::createStringError(
      kMaxUlpAttribute + " must be a number of at least 0, not " + given);
}

/// An `llvm.func` has LLVM's denormal-fp-math under these names.
static llvm::DenormalMode findDenormalMode(mlir::Operation *op,
                                           const Format &format) {
  auto function = op->getParentOfType<mlir::FunctionOpInterface>();
  if (!function)
    return llvm::DenormalMode::getIEEE();
  auto mode = function->getAttrOfType<mlir::StringAttr>("denormal_fp_math_f32");
  if (!mode || &format == &kF64)
    mode = function->getAttrOfType<mlir::StringAttr>("denormal_fp_math");
  return llvm::parseDenormalFPAttribute(mode ? mode.getValue() : "ieee");
}

llvm::Expected<OpBudget> ulpine::findBudget(mlir::Operation *op,
                                            const Format &format,
                                            const Budget &ofPass) {
  auto withFlags = dyn_cast<mlir::arith::ArithFastMathInterface>(op);
  auto has = [&](FastMathFlags flag) {
    return withFlags && withFlags.getFastMathFlagsAttr() &&
           bitEnumContainsAll(withFlags.getFastMathFlagsAttr().getValue(),
                              flag);
  };
  OpHints hints{findDenormalMode(op, format),
                has(FastMathFlags::nnan),
                has(FastMathFlags::ninf),
                has(FastMathFlags::afn),
                {},
                kMaxUlpAttribute};
  if (mlir::Attribute attribute = op->getDiscardableAttr(kMaxUlpAttribute))
    if (llvm::Error error = readMaxUlp(attribute).moveInto(hints.maxUlp))
      return error;
  return hints.refine(ofPass);
}
