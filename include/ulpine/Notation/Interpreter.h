//===- Interpreter.h - Defines the bits of a graph ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_NOTATION_INTERPRETER_H
#define ULPINE_NOTATION_INTERPRETER_H

#include "ulpine/Notation/Graph.h"

#include <span>

namespace ulpine {

/// What a primitive gives, in place of a plausible value, when its
/// precondition fails. Any check of the result then fails too.
inline constexpr double kBrokenPrecondition = 1234.5;

/// Runs a graph on one lane. Values are bit patterns, zero-extended.
class Interpreter {
public:
  /// Hardware estimates give the nearest value moved by `estimateSkew` ulps.
  explicit Interpreter(const Graph &graph, int estimateSkew = 0)
      : graph(graph), estimateSkew(estimateSkew), values(graph.nodes.size()) {}

  /// The results stay valid until the next run.
  std::span<const uint64_t> run(std::span<const uint64_t> inputs);

private:
  uint64_t evaluate(const Node &node) const;

  const Graph &graph;
  int estimateSkew;
  std::vector<uint64_t> values;
  std::vector<uint64_t> results;
};

} // namespace ulpine

#endif // ULPINE_NOTATION_INTERPRETER_H
