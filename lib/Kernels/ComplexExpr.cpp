//===- ComplexExpr.cpp - Ops on complex values, as real steps -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Definition.h"

using namespace ulpine;
using namespace ulpine::kernels;
using llvm::ArrayRef;
using llvm::StringRef;

bool kernels::isComplexCall(StringRef op, ArrayRef<Expr> operands) {
  return llvm::any_of(operands, ExprAccess::isComplex) ||
         llvm::is_contained({"complex", "real", "imag", "conj", "angle"}, op);
}

static Expr refuse(StringRef op, const llvm::Twine &got,
                   const llvm::Twine &needs) {
  return ExprAccess::ofError(gotButNeeds(op, got, needs));
}

/// A plain number becomes a step of `model`'s kernel.
static Expr asStep(const Expr &value, const Expr &model) {
  const std::shared_ptr<Definition> &owner = ExprAccess::ownerOf(model);
  if (ExprAccess::ownerOf(value) || llvm::errorToBool(value.verify()))
    return value;
  return ExprAccess::ofStep(
      owner, owner->addLiteral(ExprAccess::literalOf(value),
                               owner->workingType(owner->arrayType)));
}

static bool fitsParts(const Expr &part) {
  return !part.getType() || part.getType() == ElementType::F32 ||
         part.getType() == ElementType::F64;
}

/// At least one part is no plain number.
static Expr join(const Expr &real, const Expr &imaginary) {
  if (llvm::Error error = real.verify())
    return ExprAccess::ofError(std::move(error));
  if (llvm::Error error = imaginary.verify())
    return ExprAccess::ofError(std::move(error));
  std::optional<ElementType> first = real.getType(),
                             second = imaginary.getType();
  if (!fitsParts(real) || !fitsParts(imaginary) ||
      (first && second && first != second))
    return refuse("complex", "parts of other types",
                  "two of f32, or two of f64");
  const Expr &model = ExprAccess::ownerOf(real) ? real : imaginary;
  return ExprAccess::ofParts(asStep(real, model), asStep(imaginary, model));
}

static Expr callFunction(StringRef op, ArrayRef<Expr> operands) {
  const Function *function = findFunctionOfOp(("complex." + op).str());
  if (!function || function->numOperands() != 2 * operands.size())
    return refuse(op,
                  countOf(operands.size(), "operand") + ", with complex ones",
                  "an op that takes them");
  llvm::SmallVector<Expr> parts;
  for (const Expr &operand : operands)
    llvm::append_range(parts, ExprAccess::partsOf(operand));
  if (!llvm::all_of(parts, fitsParts))
    return refuse(op, "a narrow or whole operand", "f32 or f64, so cast it");
  llvm::SmallVector<Expr, 2> results = callForAllResults(function->name, parts);
  return results.size() == 1 ? results[0] : join(results[0], results[1]);
}

static Expr callOnOne(StringRef op, const Expr &z) {
  auto [x, y] = ExprAccess::partsOf(z);
  if (op == "real" || op == "imag")
    return op == "real" ? x : asStep(y, z);
  if (op == "conj")
    return ExprAccess::isComplex(z) ? join(x, -y) : z;
  if (op == "neg")
    return join(-x, -y);
  if (op == "isnan" || op == "isinf")
    return call(op, {x}) | call(op, {y});
  if (op == "isfinite")
    return call(op, {x}) & call(op, {y});
  return callFunction(op, z);
}

/// As in Annex G, a real operand has no imaginary part: not even a zero.
static Expr callOnTwo(StringRef op, const Expr &z, const Expr &w) {
  auto [a, b] = ExprAccess::partsOf(z);
  auto [c, d] = ExprAccess::partsOf(w);
  bool isFirstReal = !ExprAccess::isComplex(z),
       isSecondReal = !ExprAccess::isComplex(w);
  if (op == "complex" && isFirstReal && isSecondReal)
    return join(z, w);
  if (op == "add" || op == "sub")
    return join(call(op, {a, c}), isSecondReal   ? b
                                  : !isFirstReal ? call(op, {b, d})
                                  : op == "add"  ? d
                                                 : -d);
  if ((op == "mul" || op == "div") && isSecondReal)
    return join(call(op, {a, c}), call(op, {b, c}));
  if (op == "mul" && isFirstReal)
    return join(a * c, a * d);
  if (op == "eq")
    return (a == c) & (b == d);
  if (op == "ne")
    return (a != c) | (b != d);
  return callFunction(op, {z, w});
}

Expr kernels::callOnComplex(StringRef op, ArrayRef<Expr> operands) {
  if (operands.size() == 1)
    return callOnOne(op, operands[0]);
  if (operands.size() == 2)
    return callOnTwo(op, operands[0], operands[1]);
  if (op != "select" || operands.size() != 3 ||
      ExprAccess::isComplex(operands[0]))
    return callFunction(op, operands);
  auto [a, b] = ExprAccess::partsOf(operands[1]);
  auto [c, d] = ExprAccess::partsOf(operands[2]);
  return join(select(operands[0], a, c), select(operands[0], b, d));
}

Expr kernels::castComplex(const Expr &value, ElementType type) {
  if (!isComplex(type))
    return refuse("cast", "type '" + nameOf(type) + "' for a complex value",
                  "c64 or c128; or take a part");
  auto [x, y] = ExprAccess::partsOf(value);
  Expr result =
      join(cast(x, partOf(type)), cast(asStep(y, value), partOf(type)));
  ExprAccess::markAsCast(result);
  return result;
}
