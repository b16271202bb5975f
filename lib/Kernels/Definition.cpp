//===- Definition.cpp - A kernel as a typed graph -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Definition.h"

#include "llvm/Support/Format.h"

#include <cmath>

using namespace ulpine;
using namespace ulpine::kernels;
using enum ElementType;
using llvm::StringRef;

static constexpr std::array<llvm::StringLiteral, 16> kTypeNames = {
    "f16",        "bf16",       "f32",           "f64",
    "bool",       "i32",        "c64",           "c128",
    "f8E5M2",     "f8E4M3",     "f8E3M4",        "f8E4M3FN",
    "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E8M0FNU"};

StringRef kernels::nameOf(ElementType type) {
  return kTypeNames[unsigned(type)];
}

const Format &kernels::formatOf(ElementType floatType) {
  return *findFormat(nameOf(floatType));
}

unsigned kernels::bytesOf(ElementType type) {
  constexpr std::array<unsigned, 8> kBytes = {2, 2, 4, 8, 1, 4, 8, 16};
  return type >= F8E5M2 ? 1 : kBytes[unsigned(type)];
}

ElementType kernels::partOf(ElementType type) {
  return type == C64 ? F32 : type == C128 ? F64 : type;
}

llvm::Expected<ElementType> kernels::parseElementType(StringRef op,
                                                      StringRef name) {
  const auto *found = llvm::find(kTypeNames, name);
  if (found == kTypeNames.end())
    return gotButNeeds(
        op, "type '" + name + "'",
        "f16, bf16, f32, f64, c64, c128, an f8 type, bool or i32");
  return ElementType(found - kTypeNames.begin());
}

llvm::Error kernels::gotButNeeds(StringRef op, const llvm::Twine &got,
                                 const llvm::Twine &needs) {
  return llvm::createStringError(op + ": got " + got + "; needs " + needs);
}

std::string kernels::countOf(size_t count, StringRef noun) {
  return (llvm::Twine(count) + " " + noun + (count == 1 ? "" : "s")).str();
}

llvm::Expected<uint64_t> kernels::encode(StringRef op, double value,
                                         ElementType type) {
  if (isFloat(type))
    return formatOf(type).encode(value);
  double low = type == Bool ? 0 : INT32_MIN;
  double high = type == Bool ? 1 : INT32_MAX;
  if (value >= low && value <= high && value == std::trunc(value))
    return uint32_t(int32_t(value));
  std::string number;
  llvm::raw_string_ostream(number) << llvm::format("%.15g", value);
  return gotButNeeds(op, "the number " + number,
                     type == Bool ? "a bool"
                                  : "a whole number that fits in i32");
}

size_t Definition::countOutputs() const {
  return llvm::count_if(parameters, [](const Parameter &parameter) {
    return parameter.role == Role::Output;
  });
}

std::vector<ElementType> Definition::listInputParts() const {
  std::vector<ElementType> types;
  for (const Parameter &parameter : parameters)
    if (parameter.role != Role::Output)
      types.insert(types.end(), countParts(parameter.type),
                   partOf(parameter.type));
  return types;
}

uint32_t Definition::add(const Step &step) {
  auto [known, isNew] = knownSteps.try_emplace(step, steps.size());
  if (isNew)
    steps.push_back(step);
  return known->second;
}

std::vector<bool> Definition::findLiveSteps() const {
  std::vector<bool> isLive(steps.size());
  for (uint32_t result : results)
    isLive[result] = true;
  for (size_t id = steps.size(); id-- > 0;) {
    if (!isLive[id])
      continue;
    if (steps[id].kind == Step::Kind::Function)
      isLive[id - steps[id].payload] = true;
    for (uint32_t operand : steps[id].operands)
      isLive[operand] = true;
  }
  return isLive;
}

static uint64_t encodeIn(const Definition &kernel, ElementType floatType,
                         double number) {
  const Format &format = formatOf(floatType);
  double largest = format.decode(format.largestBits());
  bool saturates = kernel.options.saturate && bytesOf(floatType) == 1;
  return format.encode(saturates ? std::clamp(number, -largest, largest)
                                 : number);
}

uint32_t Definition::addLiteral(double number, ElementType floatType) {
  return add({.kind = Step::Kind::Constant,
              .type = floatType,
              .payload = encodeIn(*this, floatType, number),
              .literal = Step::Literal::Always,
              .unrounded = std::bit_cast<uint64_t>(number)});
}

uint32_t Definition::retype(uint32_t step, ElementType type, bool settles) {
  // A chain of selects may be too deep for recursion.
  std::map<uint32_t, uint32_t> retyped;
  std::vector<uint32_t> pending = {step};
  while (!pending.empty()) {
    uint32_t id = pending.back();
    pending.pop_back();
    if (retyped.try_emplace(id).second &&
        steps[id].literal != Step::Literal::Never &&
        steps[id].kind == Step::Kind::Operator)
      llvm::append_range(pending, llvm::drop_begin(steps[id].operands));
  }
  for (auto &[id, result] : retyped) {
    Step copy = steps[id];
    if (copy.literal == Step::Literal::Never) {
      result = convert(id, type);
      continue;
    }
    copy.type = type;
    if (copy.kind == Step::Kind::Constant)
      copy.payload =
          encodeIn(*this, type, std::bit_cast<double>(copy.unrounded));
    else
      for (uint32_t &branch : llvm::drop_begin(copy.operands))
        branch = retyped.at(branch);
    if (settles)
      copy.literal = Step::Literal::Never;
    result = add(copy);
  }
  return retyped.at(step);
}

uint32_t Definition::convert(uint32_t step, ElementType type) {
  const Step &from = steps[step];
  // A number that has met a value has its type, so widening adds no digits.
  if (from.literal == Step::Literal::Always ||
      (from.literal == Step::Literal::Sometimes &&
       bytesOf(type) < bytesOf(from.type)))
    return retype(step, type, /*settles=*/true);
  if (from.type == type)
    return step;
  if (from.kind == Step::Kind::Cast && steps[from.operands[0]].type == type &&
      isFloat(type) && bytesOf(type) < bytesOf(from.type) &&
      // Not every f8 fits f16, and saturating would change an infinity.
      (bytesOf(type) > 1 || (bytesOf(from.type) > 2 && !options.saturate)))
    return from.operands[0];
  return add({Step::Kind::Cast, type, "", {step}});
}

ElementType Definition::workingType(ElementType type) const {
  type = partOf(type);
  return isFloat(type) ? computeType.value_or(type == F64 ? F64 : F32) : type;
}
