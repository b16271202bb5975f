//===- FusionGuard.cpp - Keeps products out of sums -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Emit/Legalize.h"
#include "ulpine/Notation/Notation.h"

// Under -ffp-contract=fast a back end may fuse any product with a sum that it
// feeds, and so change the bits. Where that could happen, the value passes
// through fma(x, 2^-60, x). That is x for every x, it is no product, and no
// compiler removes it. Unlike a fence it vectorises, and holds through ptxas.

using namespace ulpine;
using namespace ulpine::notation;

/// Whether an optimiser could reduce `id` to a plain product. An input may be
/// the user's product.
static bool mayBeProduct(NodeId id, bool countsInputs) {
  const Node &node = Tracer::current().node(id);
  auto operand = [&](unsigned index) {
    return mayBeProduct(node.operands[index], countsInputs);
  };
  switch (node.op) {
  case Op::Mul:
    return true;
  case Op::Input:
    return countsInputs && isFloat(node.type);
  case Op::Neg:
  case Op::Abs:
  case Op::CopySign:
  case Op::AtMost:
  case Op::AtLeast:
  case Op::Bitcast:
  case Op::Xor:
  case Op::ConvertFloat:
    return operand(0);
  case Op::Select:
  case Op::Rare:
    return operand(1) || operand(2);
  default:
    return false;
  }
}

static NodeId guarded(NodeId id, bool countsInputs) {
  if (!mayBeProduct(id, countsInputs))
    return id;
  Tracer &tracer = Tracer::current();
  Node node = tracer.node(id);
  // Each side of a rare path pays only for itself, and f16 has no arithmetic.
  if (node.op == Op::Rare) {
    node.operands[1] = guarded(node.operands[1], countsInputs);
    node.operands[2] = guarded(node.operands[2], countsInputs);
    return tracer.add(node);
  }
  if (node.type == Type::F16) {
    node.operands[0] = guarded(node.operands[0], countsInputs);
    return tracer.add(node);
  }
  Float value = Float::ofNode(id);
  return fma(value, 0x1p-60, value).getNode();
}

Graph ulpine::guardAgainstFusion(const Graph &graph) {
  NodeId position = 0;
  return rewrite(graph, [&](Node node) {
    if (node.op == Op::Add || node.op == Op::Sub)
      for (unsigned i = 0; i < 2; ++i)
        node.operands[i] = guarded(node.operands[i], /*countsInputs=*/true);
    NodeId id = Tracer::current().add(node);
    bool isResult = std::ranges::count(graph.results, position++) != 0;
    return isResult && isFloat(node.type) ? guarded(id, /*countsInputs=*/false)
                                          : id;
  });
}
