//===- Definition.h - A kernel as a typed graph ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_KERNELS_DEFINITION_H
#define ULPINE_LIB_KERNELS_DEFINITION_H

#include "ulpine/Catalog/Function.h"
#include "ulpine/Kernels/Builder.h"

#include <map>

namespace ulpine::kernels {

/// An op that is not in the catalog.
struct Operator {
  enum class Form : uint8_t { Arithmetic, Comparison, Logic, Select };

  llvm::StringLiteral name;
  Form form;
  unsigned numOperands;
  Op primitive;
  bool swapsOperands = false, negates = false;
};

const Operator *findOperator(llvm::StringRef name);

struct Definition {
  std::string name, symbol;
  Options options;
  ElementType arrayType = ElementType::F32;
  std::optional<ElementType> computeType;
  Target target;
  unsigned lanes = 1;
  /// It maps one array to one other through a table, in a loop of its own.
  bool onlyReadsTable = false;
  /// Whether the target has AVX-512, which reads small tables from registers.
  bool permutesTables = false;
  /// See `Kernel::withRowStrides`.
  bool hasRowStrides = false;

  std::vector<Parameter> parameters;
  /// For each output, a step of its type, or one for each part.
  std::vector<uint32_t> results;
  /// A step's operands come before it. No two steps are equal.
  std::vector<Step> steps;
  std::map<Step, uint32_t> knownSteps;
  /// From the inputs to the outputs, as they lie in memory, and fit for the
  /// target.
  Graph graph;

  size_t countOutputs() const;
  /// The type of each input of the graph, of which a complex parameter has two.
  std::vector<ElementType> listInputParts() const;

  uint32_t add(const Step &step);
  /// Whether each step is needed. The results of a function stand in a row, and
  /// the first is needed with any.
  std::vector<bool> findLiveSteps() const;
  uint32_t addLiteral(double number, ElementType floatType);
  /// `step`, converted. Widening and narrowing back is no step at all. A number
  /// is rounded from what the user wrote, and from then on has that type.
  uint32_t convert(uint32_t step, ElementType type);
  /// The same for a step that may be a literal, which it stays unless
  /// `settles`.
  uint32_t retype(uint32_t step, ElementType type, bool settles);
  /// The type in which an input of `type` is used.
  ElementType workingType(ElementType type) const;
};

/// Lets the builder into an `Expr`.
struct ExprAccess {
  static Expr ofStep(std::shared_ptr<Definition> owner, uint32_t step);
  static Expr ofError(llvm::Error error);
  /// Null for a literal and for an error.
  static const std::shared_ptr<Definition> &ownerOf(const Expr &value) {
    return value.owner;
  }
  static uint32_t stepOf(const Expr &value) { return value.step; }
  static double literalOf(const Expr &value) { return value.literal; }
  /// Whether `value` came straight from `cast`.
  static bool isCast(const Expr &value) { return value.isCast; }
  static void markAsCast(Expr &value) { value.isCast = true; }
  /// The parts are steps of one kernel and one type.
  static Expr ofParts(Expr real, const Expr &imaginary) {
    real.imaginaryStep = imaginary.step;
    real.isCast = false;
    return real;
  }
  static bool isComplex(const Expr &value) {
    return value.imaginaryStep.has_value();
  }
  /// A real value's imaginary part is the number 0.
  static std::array<Expr, 2> partsOf(const Expr &value) {
    if (!value.imaginaryStep)
      return {value, 0};
    return {ofStep(value.owner, value.step),
            ofStep(value.owner, *value.imaginaryStep)};
  }
};

/// Whether `callOnComplex` is the one to record this op.
bool isComplexCall(llvm::StringRef op, llvm::ArrayRef<Expr> operands);
/// Records the real steps of an op on complex values.
Expr callOnComplex(llvm::StringRef op, llvm::ArrayRef<Expr> operands);
Expr castComplex(const Expr &value, ElementType type);

/// "op: got ...; needs ...", the form of every message about a kernel.
llvm::Error gotButNeeds(llvm::StringRef op, const llvm::Twine &got,
                        const llvm::Twine &needs);
/// "1 operand" or "2 operands".
std::string countOf(size_t count, llvm::StringRef noun);
/// The bits of `value` in `type`, rounded to nearest if that is a float.
llvm::Expected<uint64_t> encode(llvm::StringRef op, double value,
                                ElementType type);
const Format &formatOf(ElementType floatType);
/// The type of a complex type's parts, or else the type itself.
ElementType partOf(ElementType type);
inline unsigned countParts(ElementType type) { return isComplex(type) ? 2 : 1; }

} // namespace ulpine::kernels

#endif // ULPINE_LIB_KERNELS_DEFINITION_H
