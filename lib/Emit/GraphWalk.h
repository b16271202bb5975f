//===- GraphWalk.h - The order in which emitters visit a graph ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_EMIT_GRAPHWALK_H
#define ULPINE_LIB_EMIT_GRAPHWALK_H

#include "ulpine/Catalog/Target.h"
#include "ulpine/Notation/Graph.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace ulpine {

/// Emits each node when it is first needed, so what only a rare path needs ends
/// up inside its branch. `Emitter` provides:
///   Value emit(const Node &, ArrayRef<Value> operands);
///   Values emitBranch(Value condition, ArrayRef<Value> usual,
///                     function_ref<Values()> emitRare);
template <typename Emitter, typename Value> class GraphWalk {
public:
  using Values = llvm::SmallVector<Value, 3>;

  GraphWalk(const Graph &graph, Emitter &emitter, llvm::ArrayRef<Value> inputs)
      : graph(graph), emitter(emitter), inputs(inputs),
        values(graph.nodes.size()) {}

  Values visitAll(llvm::ArrayRef<NodeId> ids) {
    Values visited;
    for (NodeId id : ids)
      if (id != kNoNode)
        visited.push_back(visit(id));
    return visited;
  }

private:
  Value visit(NodeId id) {
    const Node &node = graph.nodes[id];
    if (node.op == Op::Input)
      return inputs[node.payload];
    if (values[id])
      return values[id];
    if (node.op == Op::Rare)
      visitRareGroup(node);
    else
      values[id] = emitter.emit(node, visitAll(node.operands));
    return values[id];
  }

  void visitRareGroup(const Node &member) {
    llvm::SmallVector<NodeId, 3> members, rare, usual;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      const Node &node = graph.nodes[id];
      if (node.op == Op::Rare && node.payload == member.payload) {
        members.push_back(id);
        rare.push_back(node.operands[1]);
        usual.push_back(node.operands[2]);
      }
    }
    Values usualValues = visitAll(usual);
    Values merged =
        emitter.emitBranch(visit(member.operands[0]), usualValues, [&] {
          GraphWalk inner(graph, emitter, inputs);
          // Starting afresh keeps the hot path's values from staying live.
          if (!RareGroup::unpack(member.payload).standsAlone)
            inner.values = values;
          return inner.visitAll(rare);
        });
    for (size_t i = 0; i < members.size(); ++i)
      values[members[i]] = merged[i];
  }

  const Graph &graph;
  Emitter &emitter;
  llvm::ArrayRef<Value> inputs;
  std::vector<Value> values;
};

/// Whether a node must be emitted for one lane of `lanes` at a time. The
/// estimates' intrinsics take scalars only.
inline bool needsScalars(const Node &node, const Target &target,
                         uint64_t lanes) {
  return node.op == Op::Estimate ||
         (node.op == Op::ConvertFloat && target.mayMisconvertHalves(lanes));
}

/// The LLVM intrinsic of an f32 hardware estimate, on a GPU target.
inline llvm::StringRef estimateIntrinsic(Estimate kind, const Target &target) {
  constexpr std::array<llvm::StringLiteral, 5> kAmd = {
      "llvm.amdgcn.exp2", "llvm.amdgcn.log", "llvm.amdgcn.rcp",
      "llvm.amdgcn.rsq", "llvm.amdgcn.sqrt"};
  constexpr std::array<llvm::StringLiteral, 6> kNvidia = {
      "llvm.nvvm.ex2.approx.ftz",    "llvm.nvvm.lg2.approx.ftz.f",
      "llvm.nvvm.rcp.approx.ftz.f",  "llvm.nvvm.rsqrt.approx.ftz.f",
      "llvm.nvvm.sqrt.approx.ftz.f", "llvm.nvvm.ex2.approx"};
  assert(target.isGpu() && "only GPUs have estimates");
  return target.kind == Target::Kind::Amd ? kAmd[unsigned(kind)]
                                          : kNvidia[unsigned(kind)];
}

} // namespace ulpine

#endif // ULPINE_LIB_EMIT_GRAPHWALK_H
