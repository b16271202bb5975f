//===- Correct.cpp - Correct rounding in f32 ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Correct.h"

namespace ulpine::recipes {

namespace {
struct HardCase {
  std::string_view function;
  float input, output;
};
} // namespace

/// The general reading of an f64 formula, on an f32.
static Float traceAccurate(Float x, Unary *accurate) {
  Graph graph = [&] {
    Tracer inner(Precision::full(kF64));
    NodeId result =
        accurate(Float::ofNode(inner.addInput(LaneType::F64))).getNode();
    return rewrite(inner.finish({&result, 1}), [](const Node &node) {
      return node.op == Op::Rare && RareGroup::unpack(node.payload).standsAlone
                 ? node.operands[1]
                 : kNoNode;
    });
  }();
  return Float::ofNode(
      Tracer::current().addGraph(graph, std::array{wide(x).getNode()})[0]);
}

static Float orRarely(std::string_view name, Float x, Float usual,
                      Bool isUnsure, const std::function<Float()> &accurate) {
  static const std::vector<HardCase> hardCases = {
#include "Generated/HardCases.inc"
  };
  if (precision().hardCases == HardCases::Marked) {
    return rarely(isUnsure, std::array<Float, 1>{0}, [&] {
      Float y = accurate();
      return std::vector{
          select(convert(abs(y) * (1 - 0x1p-50), LaneType::F32) <
                     convert(abs(y) * (1 + 0x1p-50), LaneType::F32),
                 1, 0)};
    })[0];
  }
  return rarely(isUnsure, {&usual, 1}, [&] {
    Float y = convert(accurate(), LaneType::F32);
    for (const HardCase &hard : hardCases)
      if (hard.function == name && precision().hardCases == HardCases::Patched)
        y = select(x == hard.input, hard.output, y);
    return std::vector{y};
  })[0];
}

/// Whether the 29 bits that f32 drops are within 2^16 of a half.
static Bool isNearTie(Float value) {
  constexpr uint64_t kMargin = 1 << 16;
  return ((resize(bitsOf(value), LaneType::I32) + ((1 << 28) + kMargin)) &
          (lowBits(29) - (2 * kMargin - 1))) == 0;
}

Float roundQuick(std::string_view name, Float x, Float quick,
                 std::optional<Bool> fails, Unary *accurate) {
  return orRarely(name, x, convert(quick, LaneType::F32),
                  fails ? *fails | isNearTie(quick) : isNearTie(quick),
                  [&] { return traceAccurate(x, accurate); });
}

Float roundPair(std::string_view name, Float x, Pair quick, Int n, Bool fails,
                Unary *accurate) {
  auto [y, error] = normalize(quick);
  return orRarely(name, x, addToExponent(y, n),
                  fails | !(fma(error, 1 + 0x1p-11, y) == y),
                  [&] { return traceAccurate(x, accurate); });
}

Float roundWide(std::string_view name, Float x, Unary *accurate) {
  Float y = traceAccurate(x, accurate);
  return orRarely(name, x, convert(y, LaneType::F32), isNearTie(y),
                  [&] { return y; });
}

Float evaluateWide(const Polynomial &polynomial, Float x, double factor) {
  std::span<const double> terms = polynomial.wide;
  // A long one runs as two chains, which halves its latency.
  size_t count = terms.size() < 10 ? 1 : 2;
  std::array<Float, 2> chains;
  for (size_t power = terms.size(); power-- > 0;)
    chains[power % count] = fma(chains[power % count], count == 1 ? x : x * x,
                                factor * terms[power]);
  return fma(chains[1], x, chains[0]);
}

Pair evaluateInPairs(const Polynomial &polynomial, Pair x, unsigned exact) {
  std::span<const double> terms = polynomial.wide;
  Pair sum;
  for (size_t power = terms.size(); power-- > 0;) {
    Pair term = splitInPair(terms[power]);
    sum = power >= exact ? Pair{fma(sum.hi, x.hi, term.hi)}
                         : smallProductPlus(sum.hi, x.hi, term.hi)
                               .plusLow(x.hi, sum.lo)
                               .plusLow(x.lo, sum.hi)
                               .plusLow(term.lo);
  }
  return sum;
}

} // namespace ulpine::recipes
