//===- Cost.cpp - A quick estimate of what a recipe costs -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Cost.h"

using namespace ulpine;
using Kind = Target::Kind;

static double weigh(const Node &node, Kind kind) {
  bool isGpu = kind == Kind::Amd || kind == Kind::Nvidia;
  switch (node.op) {
  case Op::Input:
  case Op::Constant:
  case Op::Bitcast:
    return 0;
  case Op::Neg:
  case Op::Abs:
    return isGpu ? 0 : 1;
  case Op::CopySign:
    return isGpu ? 1 : 2;
  case Op::AtMost:
  case Op::AtLeast:
    return kind == Kind::Amd && node.payload != kMayDropNaN ? 2 : 1;
  case Op::Scale:
    return kind == Kind::Amd ? 1 : 7;
  case Op::Div:
  case Op::Sqrt:
    return isGpu ? 16 : 3;
  case Op::Estimate:
    return Estimate(node.payload) == Estimate::Exp2WithSubnormals ? 7 : 4;
  case Op::Lookup:
    return node.type == LaneType::I16 ? 12 : 1;
  case Op::RoundToBrainFloat:
    return kind == Kind::Nvidia ? 1 : 6;
  default:
    return 1;
  }
}

static double estimateCost(const Graph &graph, Kind kind,
                           bool onlyDoubles = false) {
  // A rare path still takes room, which settles ties.
  constexpr double kShareOfRare = 1.0 / 64;
  std::vector<bool> isEveryday(graph.nodes.size());
  for (NodeId result : graph.results)
    isEveryday[result] = true;
  double cost = 0;
  for (NodeId id = graph.nodes.size(); id-- > 0;) {
    const Node &node = graph.nodes[id];
    if (!onlyDoubles || (node.type == LaneType::F64 && isEveryday[id]))
      cost += weigh(node, kind) * (isEveryday[id] ? 1 : kShareOfRare);
    if (!isEveryday[id])
      continue;
    std::array<NodeId, 3> needed = node.operands;
    if (node.op == Op::Rare && kind != Kind::X86 &&
        RareGroup::unpack(node.payload).standsAlone)
      needed[0] = needed[2] = kNoNode;
    else if (node.op == Op::Rare)
      needed[1] = kNoNode;
    for (NodeId operand : needed)
      if (operand != kNoNode)
        isEveryday[operand] = true;
  }
  return cost;
}

Cost Cost::of(const Graph &graph) {
  return {estimateCost(graph, Kind::X86), estimateCost(graph, Kind::Amd),
          estimateCost(graph, Kind::Nvidia),
          estimateCost(graph, Kind::X86, /*onlyDoubles=*/true)};
}

double Cost::on(const Target &target) const {
  double extra = target.hasSlowDoubles() ? 31 * doubles : 0;
  if (target.kind == Kind::Portable)
    return (2 * cpu + amd + nvidia) / 4;
  if (target.kind == Kind::Amd)
    return amd + extra;
  return target.kind == Kind::Nvidia ? nvidia + extra : cpu;
}
