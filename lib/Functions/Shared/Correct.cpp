//===- Correct.cpp - Correct rounding in f32 ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Correct.h"

#include "ulpine/Functions/Conversions.h"

namespace ulpine::recipes {

namespace {
struct HardCase {
  std::string_view function;
  float input, output;
};
} // namespace

std::vector<Float> traceIn(const Format &format, const Formula &formula,
                           std::span<const Float> operands) {
  // No step in f64 comes near a subnormal that the narrower types could notice.
  Precision full = Precision::full(format);
  if (&format == &kF32)
    full.variant.assumes.flushes = precision().variant.assumes.flushes;
  std::vector<NodeId> nodes;
  Graph graph = [&] {
    Tracer inner(full);
    while (nodes.size() < operands.size())
      nodes.push_back(inner.addInput(full.working()));
    return inner.finish(formula.trace(nodes));
  }();
  // What runs in f64 is mostly a rare path already, and takes no shortcut.
  if (&format == &kF64)
    graph = withoutShortcuts(graph);
  for (size_t i = 0; i < nodes.size(); ++i)
    nodes[i] = convert(operands[i], full.working()).getNode();
  std::vector<Float> results;
  for (NodeId node : Tracer::current().addGraph(graph, nodes))
    results.push_back(Float::ofNode(node));
  return results;
}

static Float traceAccurate(Float x, Unary *accurate) {
  return traceIn(kF64, formulaOf(accurate), {&x, 1})[0];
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
          select(convert(abs(y) * (1 - 0x1p-44), LaneType::F32) <
                     convert(abs(y) * (1 + 0x1p-44), LaneType::F32),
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

Float roundNarrow(Binary *formula, Float x, Float y,
                  const std::function<Bool(Float)> &cancels) {
  const Format &format = *precision().format;
  std::array operands = {x, y};
  Float quick = traceIn(kF32, formulaOf(formula), operands)[0];
  // Moved up by one binade, the format's subnormals keep their spacing.
  Float a = abs(quick), least = twoTo(format.minExponent);
  Float spaced = hasFullRange() ? a : select(a < least, a + least, a);
  int dropped = 24 - int(format.digits);
  Bool isUnsure = lessUnsigned(
      (bitsOf(spaced) + ((1 << (dropped - 1)) + 2)) & lowBits(dropped), 5);
  if (cancels)
    isUnsure = isUnsure | cancels(quick);
  return rarely(isUnsure, {&quick, 1}, [&] {
    return std::vector{
        roundToOdd(traceIn(kF64, formulaOf(formula), operands)[0])};
  })[0];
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
