//===- Recipe.cpp - A function's graph in one format ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Recipe.h"

#include "ulpine/Catalog/Identities.h"
#include "ulpine/Functions/Conversions.h"
#include "ulpine/Notation/Interpreter.h"

using namespace ulpine;
using namespace ulpine::notation;

namespace {
struct TuningRow {
  llvm::StringLiteral function, format;
  Tuning tuning;
};
} // namespace

static const Tuning *findTuning(const Function &function, const Format &format,
                                const Terms &terms) {
  using enum Grade;
  static const std::vector<TuningRow> rows = {
#include "Generated/Tunings.inc"
  };
  for (const TuningRow &row : rows)
    if (row.function == function.name &&
        row.format == llvm::StringRef(format.name) && row.tuning.terms == terms)
      return &row.tuning;
  return nullptr;
}

/// Runs the formula, then biases and patches it. One patch serves both signs of
/// a symmetric function.
static std::vector<NodeId> traceTuned(const Function &function,
                                      const Formula &formula, Float x,
                                      const Tuning &tuning) {
  Float key = function.isSymmetric() ? abs(x) : x;
  std::vector<NodeId> results = formula.trace(std::array{key.getNode()});
  for (NodeId &result : results)
    result = (Float::ofNode(result) * (1 + tuning.bias * 0x1p-23)).getNode();
  for (const Tuning::Patch &patch : tuning.patches)
    results[patch.result] =
        select(key == kF32.decode(patch.input), kF32.decode(patch.output),
               Float::ofNode(results[patch.result]))
            .getNode();
  for (unsigned i = 0; i < results.size(); ++i)
    if (function.shape().symmetry[i] == Symmetry::Odd)
      results[i] = fromBits(bitsOf(Float::ofNode(results[i])) ^
                            (bitsOf(x) & kF32.signBit()))
                       .getNode();
  return results;
}

static const Candidate *lookUpCandidate(const Function &function,
                                        const Format &format,
                                        const Terms &terms) {
  for (const Candidate &candidate : function.candidates)
    if (candidate.terms == terms && candidate.serves(format))
      return &candidate;
  return nullptr;
}

static const Candidate &findCandidate(const Function &function,
                                      const Format &format,
                                      const Terms &terms) {
  if (const Candidate *candidate = lookUpCandidate(function, format, terms))
    return *candidate;
  llvm::reportFatalUsageError(function.name + " has no candidate '" +
                              terms.name + "' for " + format.name);
}

/// Traces into the current tracer, whose precision names the candidate.
static Graph trace(const Function &function, const Format &format,
                   const Tuning &tuning = {}) {
  Tracer &tracer = Tracer::current();
  const Formula &formula =
      findCandidate(function, *precision().format, precision().variant.terms)
          .formula;
  const Format &working = formatOf(precision().working());
  bool isWide = isDouble() && &format != &kF64;
  llvm::SmallVector<NodeId> operands;
  for (unsigned i = 0; i < formula.numFloats; ++i) {
    NodeId input = tracer.addInput(format.carrier());
    operands.push_back(isWide ? recipes::convertCarrier(input, format, working)
                              : recipes::widen(format, input).getNode());
  }
  if (formula.takesInteger)
    operands.push_back(signExtend(Int::ofNode(tracer.addInput(integerOfWidth(
                                      std::max(format.width, 32U)))),
                                  integerOfWidth(working.width))
                           .getNode());

  std::vector<NodeId> results =
      tuning.patches.empty() && tuning.bias == 0
          ? formula.trace(operands)
          : traceTuned(function, formula, Float::ofNode(operands[0]), tuning);
  if (!function.identities.empty())
    results[0] = applyIdentities(function, operands, Float::ofNode(results[0]))
                     .getNode();
  bool isExact = !function.isCertified() && !function.defined().rounds;
  for (NodeId &result : results)
    if (!formula.givesBool)
      result = isWide ? recipes::convertCarrier(result, working, format)
                      : recipes::narrow(format, Float::ofNode(result), isExact);
  return tracer.finish(results);
}

Graph ulpine::traceFormula(const Formula &formula, const Format &format,
                           llvm::ArrayRef<unsigned> integerWidths) {
  Tracer tracer(Precision::full(format));
  llvm::SmallVector<NodeId> operands;
  for (unsigned width : integerWidths)
    operands.push_back(
        width ? tracer.addInput(integerOfWidth(width))
              : recipes::widen(format, tracer.addInput(format.carrier()))
                    .getNode());
  std::vector<NodeId> results = formula.trace(operands);
  for (NodeId &result : results)
    if (format.isNarrow() && isFloat(tracer.node(result).type))
      result = recipes::narrow(format, Float::ofNode(result),
                               /*isRepresentable=*/false);
  return tracer.finish(results);
}

std::vector<Nudge> ulpine::findCoefficients(const Function &function,
                                            const Format &format,
                                            const Tuning &tuning) {
  Tracer tracer({&format, tuning.grade, tuning.keepsLowWords, {tuning.terms}});
  Graph graph = trace(function, format, tuning);
  // An entry counts if it uses nearly all its bits, and reaches an FMA, perhaps
  // negated or times a power of two.
  std::vector<Nudge> found;
  for (const Node &node : graph.nodes)
    for (NodeId id : node.op == Op::Fma ? llvm::ArrayRef(node.operands)
                                        : llvm::ArrayRef<NodeId>())
      for (const auto &[entry, value] : tracer.entries) {
        const Node &operand = graph.nodes[id];
        if (operand.op == Op::Constant && (operand.payload & 0xfff) != 0 &&
            ((operand.payload ^ kF32.encode(value)) & lowBits(23)) == 0 &&
            !llvm::is_contained(found, entry))
          found.push_back(entry);
      }
  return found;
}

Graph ulpine::traceNarrowRecipe(const Function &function, const Format &format,
                                const Tuning &tuning,
                                const Assumptions &assumes) {
  Tracer tracer({&format,
                 tuning.grade,
                 tuning.keepsLowWords,
                 {tuning.terms, assumes},
                 tuning.nudges});
  return trace(function, format, tuning);
}

Graph ulpine::traceWidenedRecipe(const Function &function,
                                 const Format &format) {
  Tracer tracer(Precision::full(kF32));
  return trace(function, format);
}

bool ulpine::hasRecipe(const Function &function, const Format &format,
                       const Terms &terms) {
  if (!lookUpCandidate(function, format, terms))
    return false;
  return terms.goal != Goal::Contract || terms.estimates == Estimates::None ||
         findTuning(function, format, terms);
}

Graph ulpine::traceCorrectRecipe(const Function &function,
                                 HardCases hardCases) {
  Tracer tracer({.variant = {kCorrect}, .hardCases = hardCases});
  return trace(function, kF32);
}

/// Each result of a 16-bit recipe, read from a table of all of them.
static Graph tabulate(const Graph &recipe) {
  std::vector<std::vector<uint64_t>> tables(recipe.results.size());
  Interpreter interpreter(recipe);
  for (uint64_t input = 0; input < kWholeTable; ++input)
    for (auto [table, bits] :
         llvm::zip_equal(tables, interpreter.run({&input, 1})))
      table.push_back(bits);
  Tracer tracer;
  bool isHalf = recipe.inputs[0] == LaneType::F16;
  NodeId x = tracer.addInput(recipe.inputs[0]);
  std::vector<NodeId> results;
  for (const std::vector<uint64_t> &table : tables) {
    Int bits =
        lookup(isHalf ? bitsOf(Float::ofNode(x)) : Int::ofNode(x), table);
    results.push_back(isHalf ? fromBits(bits).getNode() : bits.getNode());
  }
  return tracer.finish(results);
}

Graph ulpine::traceRecipe(const Function &function, const Format &format,
                          const Variant &variant) {
  if (variant.terms.isTable && format.isNarrow())
    return tabulate(traceRecipe(function, format));
  Precision precision = Precision::full(format);
  precision.variant = variant;
  if (findCandidate(function, format, variant.terms).worksInDouble) {
    precision.grade = Grade::Double;
  } else if (format.isNarrow() && function.isCertified()) {
    // Only a recipe that must round correctly has a tuning.
    if (const Tuning *tuning = findTuning(function, format, variant.terms))
      return traceNarrowRecipe(function, format, *tuning, variant.assumes);
    // Below 8 bits even two operands are rounded correctly. A faithful f32 does
    // that, as it hits each exact tie.
    if (format.width >= 8 || function.numOperands() == 1) {
      precision.grade = Grade::Coarse;
      precision.keepsLowWords = false;
    }
  }
  Tracer tracer(precision);
  return trace(function, format);
}
