//===- Interpreter.cpp - Defines the bits of a graph ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Notation/Interpreter.h"

#include "ulpine/Notation/Format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

using namespace ulpine;

static int64_t asSigned(uint64_t bits, LaneType type) {
  unsigned unused = 64 - bitWidth(type);
  return int64_t(bits << unused) >> unused;
}

template <typename Real> static Real scaleOnce(Real a, int n) {
  if (std::isnan(a))
    return a;
  int half = n >> 1;
  bool holds = !(a == 0 && std::signbit(a)) &&
               half >= std::numeric_limits<Real>::min_exponent - 1 &&
               n - half < std::numeric_limits<Real>::max_exponent &&
               std::ldexp(std::ldexp(a, half), -half) == a;
  return holds ? std::ldexp(a, n) : Real(kBrokenPrecondition);
}

static double exactEstimate(Estimate kind, double a) {
  switch (kind) {
  case Estimate::Exp2:
  case Estimate::Exp2WithSubnormals:
    return std::exp2(a);
  case Estimate::Log2:
    return std::log2(a);
  case Estimate::Reciprocal:
    return 1 / a;
  case Estimate::Rsqrt:
    return 1 / std::sqrt(a);
  case Estimate::Sqrt:
    break;
  }
  return std::sqrt(a);
}

/// Evaluates a node whose first operand has the floating-point type `Real`.
template <typename Real, typename Bits>
static uint64_t evaluateReal(const Node &node, std::array<uint64_t, 3> operands,
                             int estimateSkew) {
  auto real = [&](int index) {
    return std::bit_cast<Real>(Bits(operands[index]));
  };
  auto bits = [](Real value) { return uint64_t(std::bit_cast<Bits>(value)); };
  Real a = real(0), b = real(1);
  switch (node.op) {
  case Op::Add:
    return bits(a + b);
  case Op::Sub:
    return bits(a - b);
  case Op::Mul:
    return bits(a * b);
  case Op::Div:
    return bits(a / b);
  case Op::Fma:
    return bits(std::fma(a, b, real(2)));
  case Op::Sqrt:
    return bits(std::sqrt(a));
  case Op::Neg:
    return bits(-a);
  case Op::Abs:
    return bits(std::fabs(a));
  case Op::CopySign:
    return bits(std::copysign(a, b));
  case Op::RoundEven:
    return bits(std::nearbyint(a));
  case Op::Floor:
    return bits(std::floor(a));
  case Op::Ceil:
    return bits(std::ceil(a));
  case Op::Trunc:
    return bits(std::trunc(a));
  case Op::AtMost:
    return bits(b < a ? b : a);
  case Op::AtLeast:
    return bits(b > a ? b : a);
  case Op::Maximum:
  case Op::Minimum: {
    bool isBelow = a < b || (a == b && std::signbit(a));
    return bits(std::isunordered(a, b)                ? a + b
                : isBelow == (node.op == Op::Minimum) ? a
                                                      : b);
  }
  case Op::Scale:
    return bits(scaleOnce(a, int32_t(operands[1])));
  case Op::Less:
    return a < b;
  case Op::LessEqual:
    return a <= b;
  case Op::Equal:
    return a == b;
  case Op::FloatToInt: {
    Real limit = std::ldexp(Real(1), int(bitWidth(node.type)) - 1);
    return int64_t(a >= -limit && a < limit ? a : Real(kBrokenPrecondition));
  }
  default: {
    auto kind = Estimate(node.payload);
    auto flush = [&](Real value) {
      return std::fpclassify(value) == FP_SUBNORMAL &&
                     kind != Estimate::Exp2WithSubnormals
                 ? std::copysign(Real(0), value)
                 : value;
    };
    Real nearest = flush(Real(exactEstimate(kind, flush(a))));
    return bits(nearest) + (std::isnormal(nearest) ? estimateSkew : 0);
  }
  }
}

uint64_t Interpreter::evaluate(const Node &node) const {
  std::array<uint64_t, 3> operands = {};
  for (unsigned i = 0; i < 3 && node.operands[i] != kNoNode; ++i)
    operands[i] = values[node.operands[i]];
  auto [a, b, c] = operands;
  LaneType from = graph.nodes[node.operands[0]].type;
  switch (node.op) {
  case Op::IntAdd:
    return a + b;
  case Op::IntSub:
    return a - b;
  case Op::IntMul:
    return a * b;
  case Op::And:
    return a & b;
  case Op::Or:
    return a | b;
  case Op::Xor:
    return a ^ b;
  case Op::ShiftLeft:
    return a << b;
  case Op::ShiftRight:
    return a >> b;
  case Op::ShiftRightSigned:
    return asSigned(a, from) >> b;
  case Op::IntLess:
    return asSigned(a, from) < asSigned(b, from);
  case Op::IntBelow:
    return a < b;
  case Op::IntEqual:
    return a == b;
  case Op::Select:
    return a ? b : c;
  case Op::Rare: {
    const Format &format = formatOf(node.type);
    return a || format.canonical(b) == format.canonical(c)
               ? b
               : format.encode(kBrokenPrecondition);
  }
  case Op::Bitcast:
  case Op::Edge:
  case Op::ZeroExtend:
  case Op::TruncateInt:
    return a;
  case Op::SignExtend:
    return asSigned(a, from);
  case Op::IntToFloat:
    return node.type == LaneType::F32 ? kF32.encode(float(asSigned(a, from)))
                                      : kF64.encode(double(asSigned(a, from)));
  case Op::ConvertFloat:
    return formatOf(node.type).encode(formatOf(from).decode(a));
  case Op::RoundToBrainFloat:
    return kBF16.encode(kF32.decode(a));
  case Op::RoundToByte:
    return allFormats()[node.payload]->encode(kF32.decode(a));
  case Op::WidenByte:
    return kF32.encode(allFormats()[node.payload]->decode(a));
  case Op::Lookup: {
    const std::vector<uint64_t> &table = graph.tables[node.payload];
    return table[std::min<uint64_t>(a, table.size() - 1)];
  }
  default:
    return from == LaneType::F32
               ? evaluateReal<float, uint32_t>(node, operands, estimateSkew)
               : evaluateReal<double, uint64_t>(node, operands, estimateSkew);
  }
}

std::span<const uint64_t> Interpreter::run(std::span<const uint64_t> inputs) {
  for (NodeId id = 0; id < values.size(); ++id) {
    const Node &node = graph.nodes[id];
    if (node.op == Op::Constant)
      values[id] = node.payload;
    else
      values[id] =
          (node.op == Op::Input ? inputs[node.payload] : evaluate(node)) &
          lowBits(bitWidth(node.type));
  }
  results.clear();
  for (NodeId result : graph.results)
    results.push_back(values[result]);
  return results;
}
