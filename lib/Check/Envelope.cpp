//===- Envelope.cpp - What a GPU's estimates may make of a recipe ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The true value of an estimate comes from a Taylor series in f64, which shares
// nothing with the recipes.
//
//===----------------------------------------------------------------------===//

#include "Envelope.h"
#include "ulpine/Notation/Notation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

using namespace ulpine;
using namespace ulpine::notation;

namespace {
enum class Pick : uint8_t { Lowest, Highest, Nearest };
} // namespace

static Float wideExp2(Float x) {
  constexpr double kShifter = 0x1.8p52;
  constexpr int kDegree = 10;
  x = clamp(x, -200, 200);
  Float shifted = x + kShifter;
  Float r = (x - (shifted - kShifter)) * std::numbers::ln2;
  Float sum;
  for (int power = kDegree; power >= 0; --power)
    sum = fma(sum, r, 1 / std::tgamma(power + 1));
  return sum * fromBits((bitsOf(shifted) + 1023) << 52);
}

static Float wideLog2(Float x) {
  constexpr int kLastPower = 15;
  Int exponent =
      shiftRightSigned(bitsOf(x) - bitsOf(std::numbers::sqrt2 / 2), 52);
  Float m = fromBits(bitsOf(x) - (exponent << 52));
  Float s = (m - 1) / (m + 1), sum;
  for (int power = kLastPower; power >= 1; power -= 2)
    sum = fma(sum, s * s, 2 * std::numbers::log2e / power);
  Float usual = fma(sum, s, toFloat(resize(exponent, Type::I32)));
  return select(x > 0, select(x < kInfinity, usual, x),
                select(x == 0, -kInfinity, kNaN));
}

static Float trueValue(Estimate kind, Float x) {
  if (kind == Estimate::Exp2 || kind == Estimate::Exp2WithSubnormals)
    return wideExp2(x);
  if (kind == Estimate::Log2)
    return wideLog2(x);
  if (kind == Estimate::Sqrt)
    return sqrt(x);
  return 1 / (kind == Estimate::Rsqrt ? sqrt(x) : x);
}

/// The ulp in f32 of an f64 value.
static Float ulpOf(Float wide) {
  return atLeast(fromBits(bitsOf(wide) & bitsOf(kInfinity)), 0x1p-126) *
         0x1p-23;
}

static Float flushed(Float a) {
  return select(abs(a) < 0x1p-126, copySign(0, a), a);
}

/// The manual's bound: how far from which value the estimate may lie.
static std::pair<Float, Float> centreAndRadius(Estimate kind, Tier vendor,
                                               Float x, Float value) {
  if (vendor == Tier::Amd || kind == Estimate::Reciprocal)
    return {value, ulpOf(value)};
  if (kind == Estimate::Log2)
    return {value, select((x > 0.5) & (x < 2), 1, abs(value)) * 0x1p-22};
  if (kind == Estimate::Rsqrt || kind == Estimate::Sqrt)
    return {value, value * std::exp2(kind == Estimate::Sqrt ? -23 : -22.9)};
  return {convert(convert(value, Type::F32), Type::F64), 2 * ulpOf(value)};
}

static Float allowedResult(Estimate kind, Tier vendor, Float operand,
                           Pick pick) {
  bool keepsSubnormals = kind == Estimate::Exp2WithSubnormals;
  if (!keepsSubnormals)
    operand = flushed(operand);
  Float x = convert(operand, Type::F64), value = trueValue(kind, x);
  Float result = convert(value, Type::F32);
  if (pick != Pick::Nearest) {
    // The margin covers the error of the series.
    constexpr double kMargin = 1 + 0x1p-16;
    auto [centre, radius] = centreAndRadius(kind, vendor, x, value);
    Float edge = fma(radius, pick == Pick::Lowest ? -kMargin : kMargin, centre);
    Float step = ulpOf(edge);
    Float steps = edge * fromBits(2 * bitsOf(1).getLiteral() - bitsOf(step));
    Float inside = convert(
        (pick == Pick::Lowest ? ceil(steps) : floor(steps)) * step, Type::F32);
    if (keepsSubnormals)
      inside = select(inside > 0, inside, 0);
    // The manuals list the results of zeros, infinities and NaN, and AMD's that
    // of log2(1).
    Bool isListed = (operand == 0) | !(abs(operand) < kInfinity) |
                    !(abs(result) < kInfinity);
    if (kind == Estimate::Log2 && vendor == Tier::Amd)
      isListed = isListed | (operand == 1);
    result = select(isListed, result, inside);
  }
  return keepsSubnormals ? result : flushed(result);
}

/// One run of the recipe, in which `nextPick` rules each estimate in turn.
static std::vector<NodeId> runOnce(const Graph &recipe, Tier vendor,
                                   std::span<const NodeId> inputs,
                                   const std::function<Pick()> &nextPick,
                                   bool keepsNaNs) {
  std::vector<NodeId> renamed;
  for (Node node : recipe.nodes) {
    for (NodeId &operand : node.operands)
      if (operand != kNoNode)
        operand = renamed[operand];
    if (keepsNaNs && (node.op == Op::AtMost || node.op == Op::AtLeast))
      node.payload = 0;
    if (node.op == Op::Input)
      renamed.push_back(inputs[node.payload]);
    else if (node.op == Op::Estimate)
      renamed.push_back(allowedResult(Estimate(node.payload), vendor,
                                      Float::ofNode(node.operands[0]),
                                      nextPick())
                            .getNode());
    else
      renamed.push_back(Tracer::current().add(node));
  }
  std::vector<NodeId> results = recipe.results;
  for (NodeId &result : results)
    result = renamed[result];
  return results;
}

/// Whichever of two results has the lower bits, or the higher. A stray sign or
/// NaN so ends up at one of the two ends.
static NodeId outermost(NodeId a, NodeId b, bool wantsHigher) {
  Tracer &tracer = Tracer::current();
  Type type = tracer.node(a).type;
  auto bits = [&](NodeId id) {
    return isFloat(type) ? bitsOf(Float::ofNode(id)) : Int::ofNode(id);
  };
  Int chosen = selectInt(wantsHigher ? lessUnsigned(bits(b), bits(a))
                                     : lessUnsigned(bits(a), bits(b)),
                         bits(a), bits(b));
  return isFloat(type) ? fromBits(chosen).getNode() : chosen.getNode();
}

Graph ulpine::traceEnvelope(const Graph &recipe, Tier vendor) {
  Tracer tracer(Precision::full(kF64));
  std::vector<NodeId> inputs;
  inputs.reserve(recipe.inputs.size());
  for (Type type : recipe.inputs)
    inputs.push_back(tracer.addInput(type));
  for (const std::vector<uint64_t> &table : recipe.tables)
    tracer.addTable(table);

  std::vector<NodeId> nearest = runOnce(
      recipe, vendor, inputs, [] { return Pick::Nearest; }, /*keepsNaNs=*/true);
  std::vector<NodeId> ends = nearest;
  ends.insert(ends.end(), nearest.begin(), nearest.end());
  auto estimates = std::ranges::count(recipe.nodes, Op::Estimate, &Node::op);
  for (unsigned corner = 0; corner < 1U << estimates; ++corner) {
    unsigned position = 0;
    std::vector<NodeId> results = runOnce(
        recipe, vendor, inputs, [&] { return Pick((corner >> position++) & 1); },
        /*keepsNaNs=*/false);
    for (size_t i = 0; i < ends.size(); ++i)
      ends[i] = outermost(ends[i], results[i % results.size()],
                          /*wantsHigher=*/i >= results.size());
  }
  return tracer.finish(ends);
}
