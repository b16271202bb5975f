//===- Legalize.cpp - Fits a graph to a target and a place ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Emit/Legalize.h"

#include "ulpine/Functions/Conversions.h"
#include "ulpine/Notation/Interpreter.h"
#include "ulpine/Notation/Notation.h"

#include <cmath>

using namespace ulpine;
using namespace ulpine::notation;

/// Two multiplies, of which only the second can round.
static Float scaleInHalves(Float a, Int n, bool checksPrecondition) {
  const Format &format = formatOf(a.getType());
  int bias = 1 - format.minExponent;
  auto power = [&](Int exponent) {
    return fromBits(resize(exponent + bias, integerOfWidth(format.width))
                    << (format.digits - 1));
  };
  Int half = shiftRightSigned(n, 1);
  Float halfway = a * power(half);
  // Adding +0 keeps the result from being a plain product.
  Float scaled = fma(halfway, power(n - half), 0);
  if (!checksPrecondition)
    return scaled;
  Bool holds = !(bitsOf(a) == format.signBit()) & lessSigned(-bias, half) &
               lessSigned(n - half, bias + 1) & (halfway / power(half) == a);
  return select(holds | isNaN(a), scaled, kBrokenPrecondition);
}

static Int selectEntry(Int index, std::span<const uint64_t> table) {
  Int entry = resize(table[0], index.getType());
  for (size_t i = 1; i < table.size(); ++i)
    entry = selectInt(lessUnsigned(index, i), entry, table[i]);
  return entry;
}

static Int checkedToInt(Float a, LaneType type) {
  double limit = std::ldexp(1.0, int(bitWidth(type)) - 1);
  return toInt(select((a >= -limit) & (a < limit), a, kBrokenPrecondition),
               type);
}

static Float checkedRare(Bool condition, Float rare, Float usual) {
  Bool agree = (bitsOf(rare) == bitsOf(usual)) | (isNaN(rare) & isNaN(usual));
  return select(condition | agree, rare, kBrokenPrecondition);
}

/// AMD would merge the conversion with a product or FMA before it, which loses
/// -0 or skips a rounding. A zero of the same sign is added in between. A fence
/// will not do: LLVM 22 cannot compile one of a value that all lanes share.
static Float separatelyToHalf(Float a) {
  return convert(a + copySign(0, a), LaneType::F16);
}

static NodeId legalizeLimit(Node node, const LegalizeOptions &options) {
  const Target &target = options.target;
  Float a = Float::ofNode(node.operands[0]);
  Float bound = Float::ofNode(node.operands[1]);
  bool isUpper = node.op == Op::AtMost;
  bool mayDropNaN = node.payload == kMayDropNaN;
  // The checker's two forms take the two choices, and must agree.
  if (mayDropNaN && options.checksPreconditions)
    return select(isUpper ? a < bound : a > bound, a, bound).getNode();
  if (mayDropNaN && target.isGpu())
    return kNoNode;
  if (!target.hasIeeeMinimum() ||
      (node.type != LaneType::F32 && !target.isCpu()))
    return select(isUpper ? bound < a : bound > a, bound, a).getNode();
  node.payload = 0;
  return Tracer::current().add(node);
}

/// Without a minimum that keeps NaN, AMD clamps fastest with one median, and
/// puts the NaN back.
static Graph clampByMedian(const Graph &graph) {
  return rewrite(graph, [](const Node &upper) {
    if (upper.op != Op::AtMost || upper.payload != 0 ||
        upper.type != LaneType::F32)
      return kNoNode;
    Tracer &tracer = Tracer::current();
    Node lower = tracer.node(upper.operands[0]);
    if (lower.op != Op::AtLeast || lower.payload != 0)
      return kNoNode;
    lower.payload = kMayDropNaN;
    NodeId median = tracer.add({Op::AtMost,
                                upper.type,
                                {tracer.add(lower), upper.operands[1], kNoNode},
                                kMayDropNaN});
    Float x = Float::ofNode(lower.operands[0]);
    return select(isNaN(x), x, Float::ofNode(median)).getNode();
  });
}

Graph ulpine::legalize(const Graph &graph, const LegalizeOptions &options) {
  const Target &target = options.target;
  bool isAmd = target.kind == Target::Kind::Amd;
  bool mayBeAmd = isAmd || target.kind == Target::Kind::Portable;
  Graph clamped =
      isAmd && !target.hasIeeeMinimum() ? clampByMedian(graph) : graph;
  return guardAgainstFusion(
      rewrite(clamped,
              [&](const Node &node) -> NodeId {
                Float a = Float::ofNode(node.operands[0]);
                Float b = Float::ofNode(node.operands[1]);
                switch (node.op) {
                case Op::Rare: {
                  if (options.checksPreconditions)
                    return checkedRare({node.operands[0]}, b,
                                       Float::ofNode(node.operands[2]))
                        .getNode();
                  bool isShortcut = RareGroup::unpack(node.payload).standsAlone;
                  bool branches =
                      options.allowsBranches && !(isShortcut && target.isGpu());
                  return branches ? kNoNode : node.operands[1];
                }
                case Op::Scale:
                  if (isAmd && !options.checksPreconditions)
                    return kNoNode;
                  return scaleInHalves(a, Int::ofNode(node.operands[1]),
                                       options.checksPreconditions)
                      .getNode();
                case Op::AtMost:
                case Op::AtLeast:
                  return legalizeLimit(node, options);
                case Op::RoundToBrainFloat:
                  return target.roundsToBrainFloat()
                             ? kNoNode
                             : recipes::narrowAnyToBrainFloat(a).getNode();
                case Op::Lookup:
                  if (size_t size = graph.tables[node.payload].size();
                      size == kWholeTable ||
                      (options.permutesTables && node.type == LaneType::I32 &&
                       size == kPermutedTable))
                    return kNoNode;
                  return selectEntry(Int::ofNode(node.operands[0]),
                                     graph.tables[node.payload])
                      .getNode();
                case Op::FloatToInt:
                  return options.checksPreconditions
                             ? checkedToInt(a, node.type).getNode()
                             : kNoNode;
                case Op::ConvertFloat:
                  return mayBeAmd && node.type == LaneType::F16 &&
                                 a.getType() == LaneType::F32 &&
                                 Tracer::current().node(node.operands[0]).op !=
                                     Op::Estimate
                             ? separatelyToHalf(a).getNode()
                             : kNoNode;
                default:
                  return kNoNode;
                }
              }),
      options.isWholeProgram);
}
