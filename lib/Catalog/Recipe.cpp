//===- Recipe.cpp - A function's graph in one format ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Recipe.h"

#include "ulpine/Recipes/Recipes.h"

using namespace ulpine;
using namespace ulpine::notation;

namespace {
struct TuningRow {
  llvm::StringLiteral function, format;
  Tuning tuning;
};
} // namespace

static const Tuning *findTuning(const Function &function,
                                const Format &format) {
  using enum Grade;
  static const std::vector<TuningRow> rows = {
#include "Generated/Tunings.inc"
  };
  for (const TuningRow &row : rows)
    if (row.function == function.name &&
        row.format == llvm::StringRef(format.name))
      return &row.tuning;
  return nullptr;
}

/// Runs the formula, then biases and patches it. One patch serves both signs of
/// a symmetric function.
static std::vector<NodeId> traceTuned(const Function &function, Float x,
                                      const Tuning &tuning) {
  Float key = function.isSymmetric() ? abs(x) : x;
  std::vector<NodeId> results =
      function.formula.trace(std::array{key.getNode()});
  for (NodeId &result : results)
    result = (Float::ofNode(result) * (1 + tuning.bias * 0x1p-23)).getNode();
  for (const Tuning::Patch &patch : tuning.patches)
    results[patch.result] =
        select(key == kF32.decode(patch.input), kF32.decode(patch.output),
               Float::ofNode(results[patch.result]))
            .getNode();
  for (unsigned i = 0; i < results.size(); ++i)
    if (function.symmetry[i] == Symmetry::Odd)
      results[i] = fromBits(bitsOf(Float::ofNode(results[i])) ^
                            (bitsOf(x) & kF32.signBit()))
                       .getNode();
  return results;
}

static Graph trace(const Function &function, const Format &format,
                   const Precision &precision, const Tuning &tuning = {}) {
  Tracer tracer(precision);
  llvm::SmallVector<NodeId> operands;
  for (unsigned i = 0; i < function.formula.numFloats; ++i)
    operands.push_back(
        recipes::widen(format, tracer.addInput(format.carrier())).getNode());
  if (function.formula.takesInteger)
    operands.push_back(
        tracer.addInput(integerOfWidth(bitWidth(precision.working()))));

  const Formula &formula = precision.variant.tier == Tier::Default
                               ? function.formula
                               : function.fastFormula;
  std::vector<NodeId> results =
      tuning.patches.empty() && tuning.bias == 0
          ? formula.trace(operands)
          : traceTuned(function, Float::ofNode(operands[0]), tuning);
  for (NodeId &result : results)
    if (tracer.node(result).type != Type::Bool)
      result = recipes::narrow(format, Float::ofNode(result),
                               function.accuracy == Accuracy::Exact);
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

Graph ulpine::replaceConstants(const Graph &graph,
                               llvm::ArrayRef<Tuning::Nudge> nudges) {
  Graph changed = graph;
  for (Node &node : changed.nodes) {
    if (node.op != Op::Constant || node.type != Type::F32)
      continue;
    const auto *nudge = llvm::find_if(
        nudges, [&](const Tuning::Nudge &n) { return n.from == node.payload; });
    if (nudge != nudges.end())
      node.payload = nudge->to;
  }
  return changed;
}

Graph ulpine::traceNarrowRecipe(const Function &function, const Format &format,
                                const Tuning &tuning,
                                const Assumptions &assumes) {
  return replaceConstants(trace(function, format,
                                {&format,
                                 tuning.grade,
                                 tuning.keepsLowWords,
                                 {Tier::Default, assumes}},
                                tuning),
                          tuning.nudges);
}

Graph ulpine::traceWidenedRecipe(const Function &function,
                                 const Format &format) {
  return trace(function, format, Precision::full(kF32));
}

Graph ulpine::traceRecipe(const Function &function, const Format &format,
                          const Variant &variant) {
  if (!format.isNarrow() || !function.isCertified()) {
    Precision precision = Precision::full(format);
    precision.variant = variant;
    return trace(function, format, precision);
  }
  if (variant.tier != Tier::Default)
    return trace(function, format,
                 {&format, Grade::Coarse, /*keepsLowWords=*/false, variant});
  // Functions of two operands need only be faithful, and have no tuning.
  const Tuning *tuning = findTuning(function, format);
  return traceNarrowRecipe(function, format, tuning ? *tuning : Tuning(),
                           variant.assumes);
}
