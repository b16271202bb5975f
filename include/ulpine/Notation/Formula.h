//===- Formula.h - Any recipe behind one signature ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_NOTATION_FORMULA_H
#define ULPINE_NOTATION_FORMULA_H

#include "ulpine/Notation/Notation.h"

#include <tuple>

namespace ulpine {

struct Formula {
  unsigned numFloats = 0;
  bool takesInteger = false;
  unsigned numResults = 0;
  bool givesBool = false;
  /// Reads as many of the operands as the recipe takes.
  std::function<std::vector<NodeId>(std::span<const NodeId>)> trace;
};

namespace detail {
inline std::vector<NodeId> nodesOf(notation::Float value) {
  return {value.getNode()};
}
inline std::vector<NodeId> nodesOf(notation::Int value) {
  return {value.getNode()};
}
inline std::vector<NodeId> nodesOf(notation::Bool value) {
  return {value.node};
}
template <typename First, typename Second>
std::vector<NodeId> nodesOf(const std::pair<First, Second> &values) {
  return {values.first.getNode(), values.second.getNode()};
}
} // namespace detail

template <typename Result, typename... Operands>
Formula formulaOf(Result (*recipe)(Operands...)) {
  constexpr unsigned kFloats =
      (unsigned(std::is_same_v<Operands, notation::Float>) + ...);
  constexpr bool kIsPair = requires(Result result) { result.second; };
  return {kFloats, kFloats != sizeof...(Operands), kIsPair ? 2 : 1,
          std::is_same_v<Result, notation::Bool>,
          [recipe](std::span<const NodeId> nodes) {
            // Braces evaluate from left to right.
            auto next = nodes.begin();
            std::tuple<Operands...> operands{Operands::ofNode(*next++)...};
            return detail::nodesOf(std::apply(recipe, operands));
          }};
}

} // namespace ulpine

#endif // ULPINE_NOTATION_FORMULA_H
