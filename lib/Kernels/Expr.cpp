//===- Expr.cpp - Checks each op, and records it --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Definition.h"

using namespace ulpine;
using namespace ulpine::kernels;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using Form = Operator::Form;

const Operator *kernels::findOperator(StringRef name) {
  using enum Operator::Form;
  static constexpr Operator kOperators[] = {
      {"add", Arithmetic, 2, Op::Add},
      {"sub", Arithmetic, 2, Op::Sub},
      {"mul", Arithmetic, 2, Op::Mul},
      {"div", Arithmetic, 2, Op::Div},
      {"neg", Arithmetic, 1, Op::Neg},
      {"max", Arithmetic, 2, Op::Maximum},
      {"min", Arithmetic, 2, Op::Minimum},
      {"lt", Comparison, 2, Op::Less},
      {"le", Comparison, 2, Op::LessEqual},
      {"gt", Comparison, 2, Op::Less, true},
      {"ge", Comparison, 2, Op::LessEqual, true},
      {"eq", Comparison, 2, Op::Equal},
      {"ne", Comparison, 2, Op::Equal, false, true},
      {"and", Logic, 2, Op::And},
      {"or", Logic, 2, Op::Or},
      {"xor", Logic, 2, Op::Xor},
      {"not", Logic, 1, Op::Edge, false, true},
      {"select", Select, 3, Op::Select}};
  for (const Operator &op : kOperators)
    if (op.name == name)
      return &op;
  return nullptr;
}

Expr ExprAccess::ofStep(std::shared_ptr<Definition> owner, uint32_t step) {
  Expr value(0);
  value.owner = std::move(owner);
  value.step = step;
  return value;
}

Expr ExprAccess::ofError(Error error) {
  Expr value(0);
  value.problem = toString(std::move(error));
  return value;
}

Error Expr::verify() const {
  return problem.empty() ? Error::success() : llvm::createStringError(problem);
}

std::optional<ElementType> Expr::getType() const {
  if (imaginaryStep) {
    auto [real, imaginary] = ExprAccess::partsOf(*this);
    std::optional<ElementType> part =
        real.getType() ? real.getType() : imaginary.getType();
    if (!part)
      return part;
    return part == ElementType::F64 ? ElementType::C128 : ElementType::C64;
  }
  if (!owner || owner->steps[step].literal == Step::Literal::Always)
    return std::nullopt;
  return owner->steps[step].type;
}

namespace {
/// A missing type stands for the op's one float type.
using Slot = std::optional<ElementType>;

struct Signature {
  Step::Kind kind;
  StringRef name;
  llvm::SmallVector<Slot, 3> operands;
  Slot result;
  unsigned numResults = 1;
};
} // namespace

static Expected<Signature> findSignature(StringRef name) {
  if (const Operator *op = findOperator(name)) {
    Signature signature{Step::Kind::Operator, op->name};
    signature.operands.assign(op->numOperands, op->form == Form::Logic
                                                   ? Slot(ElementType::Bool)
                                                   : Slot());
    if (op->form == Form::Select)
      signature.operands[0] = ElementType::Bool;
    if (op->form == Form::Logic || op->form == Form::Comparison)
      signature.result = ElementType::Bool;
    return signature;
  }
  Expected<const Function &> function = parseFunction(name);
  if (!function)
    return function.takeError();
  Signature signature{Step::Kind::Function, function->name};
  signature.operands.resize(function->formula().numFloats);
  if (function->formula().takesInteger)
    signature.operands.emplace_back(ElementType::I32);
  if (function->formula().givesBool)
    signature.result = ElementType::Bool;
  signature.numResults = function->formula().numResults;
  return signature;
}

static Expected<std::shared_ptr<Definition>>
findOwner(StringRef op, ArrayRef<Expr> operands) {
  std::shared_ptr<Definition> found;
  for (const Expr &operand : operands) {
    if (Error error = operand.verify())
      return error;
    const std::shared_ptr<Definition> &owner = ExprAccess::ownerOf(operand);
    if (owner && found && owner != found)
      return gotButNeeds(op, "values of two kernels", "those of one");
    if (owner)
      found = owner;
  }
  if (!found)
    return gotButNeeds(op, "numbers only", "a value of a kernel");
  return found;
}

/// Checks the operands, and returns the float type that they share, if any.
static Expected<Slot> unify(const Signature &signature,
                            ArrayRef<Expr> operands) {
  Slot shared;
  for (auto [index, operand, slot] :
       llvm::enumerate(operands, signature.operands)) {
    Slot type = operand.getType();
    // A plain number can also stand for a bool or an integer.
    if (const auto &owner = ExprAccess::ownerOf(operand); owner && slot)
      type = owner->steps[ExprAccess::stepOf(operand)].type;
    if (!type)
      continue;
    if (slot ? *type != *slot : !isFloat(*type))
      return gotButNeeds(signature.name,
                         nameOf(*type) + " as operand " +
                             llvm::Twine(index + 1),
                         slot ? nameOf(*slot) : "f16, bf16, f32 or f64");
    if (slot)
      continue;
    if (shared && *shared != *type)
      return gotButNeeds(signature.name,
                         nameOf(*shared) + " and " + nameOf(*type),
                         "one float type, so cast an operand or set compute");
    shared = type;
  }
  return shared;
}

/// The step of `value`; a literal becomes a constant of `type`.
static Expected<uint32_t> toStep(Definition &owner, StringRef op,
                                 const Expr &value, ElementType type) {
  if (ExprAccess::ownerOf(value)) {
    uint32_t step = ExprAccess::stepOf(value);
    return owner.steps[step].type == type
               ? step
               : owner.retype(step, type, /*settles=*/false);
  }
  if (isFloat(type))
    return owner.addLiteral(ExprAccess::literalOf(value), type);
  Expected<uint64_t> bits = encode(op, ExprAccess::literalOf(value), type);
  if (!bits)
    return bits.takeError();
  return owner.add({Step::Kind::Constant, type, "", {}, *bits});
}

static Expected<llvm::SmallVector<Expr, 2>> record(StringRef op,
                                                   ArrayRef<Expr> operands) {
  Expected<Signature> signature = findSignature(op);
  if (!signature)
    return signature.takeError();
  if (operands.size() != signature->operands.size())
    return gotButNeeds(signature->name, countOf(operands.size(), "operand"),
                       llvm::Twine(signature->operands.size()));
  std::shared_ptr<Definition> owner;
  if (Error error = findOwner(signature->name, operands).moveInto(owner))
    return error;
  Expected<Slot> shared = unify(*signature, operands);
  if (!shared)
    return shared.takeError();

  ElementType real = shared->value_or(owner->workingType(owner->arrayType));
  Step step{signature->kind, signature->result.value_or(real),
            signature->name.str()};
  for (auto [operand, slot] : llvm::zip_equal(operands, signature->operands))
    if (Error error = toStep(*owner, step.op, operand, slot.value_or(real))
                          .moveInto(step.operands.emplace_back()))
      return error;
  if (step.op == "select") {
    Step::Literal first = owner->steps[step.operands[1]].literal;
    step.literal = first == owner->steps[step.operands[2]].literal
                       ? first
                       : Step::Literal::Sometimes;
  }
  llvm::SmallVector<Expr, 2> results;
  for (; step.payload < signature->numResults; ++step.payload)
    results.push_back(ExprAccess::ofStep(owner, owner->add(step)));
  return results;
}

llvm::SmallVector<Expr, 2> kernels::callForAllResults(StringRef op,
                                                      ArrayRef<Expr> operands) {
  if (isComplexCall(op, operands)) {
    Error error = findOwner(op, operands).takeError();
    return {error ? ExprAccess::ofError(std::move(error))
                  : callOnComplex(op, operands)};
  }
  Expected<llvm::SmallVector<Expr, 2>> results = record(op, operands);
  if (results)
    return *results;
  // As many as the op has, so that the caller can take them apart.
  Expr failure = ExprAccess::ofError(results.takeError());
  std::optional<Signature> known = llvm::expectedToOptional(findSignature(op));
  return llvm::SmallVector<Expr, 2>(known ? known->numResults : 1, failure);
}

Expr kernels::call(StringRef op, ArrayRef<Expr> operands) {
  llvm::SmallVector<Expr, 2> results = callForAllResults(op, operands);
  if (results.size() == 1)
    return results.front();
  return ExprAccess::ofError(gotButNeeds(op, "a call for one result",
                                         "callForAllResults, as it has two"));
}

Expr kernels::cast(const Expr &value, ElementType type) {
  std::shared_ptr<Definition> owner;
  if (Error error = findOwner("cast", value).moveInto(owner))
    return ExprAccess::ofError(std::move(error));
  if (isComplex(type) || ExprAccess::isComplex(value))
    return castComplex(value, type);
  if (!isFloat(type))
    return ExprAccess::ofError(gotButNeeds(
        "cast", "type '" + nameOf(type) + "'", "f16, bf16, f32 or f64"));
  Expr result = ExprAccess::ofStep(
      owner, owner->convert(ExprAccess::stepOf(value), type));
  ExprAccess::markAsCast(result);
  return result;
}
