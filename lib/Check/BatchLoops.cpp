//===- BatchLoops.cpp - The checker's loops that run on every input -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BatchLoops.h"
#include "WideVectors.h"

#include <bit>
#include <cmath>
#include <map>

using namespace ulpine;

static uint64_t bitsOf(double value) { return std::bit_cast<uint64_t>(value); }
static uint64_t when(bool condition) { return -uint64_t(condition); }

/// The values of all patterns of a narrow format.
static const double *decodeAll(const Format &format) {
  static const auto tables = [] {
    std::map<const Format *, std::vector<double>> all;
    for (const Format *each : allFormats())
      for (uint64_t bits = 0; each->isNarrow() && bits >> each->width == 0;
           ++bits)
        all[each].push_back(each->decode(bits));
    return all;
  }();
  return tables.at(&format).data();
}

/// Calls `body` with a function that decodes the format's bits.
template <typename Body>
ULPINE_INLINE static inline void withDecoder(const Format &format, Body body) {
  if (&format == &kF64)
    body([](uint64_t word) { return std::bit_cast<double>(word); });
  else if (&format == &kF32)
    body([](uint64_t word) -> double {
      return std::bit_cast<float>(uint32_t(word));
    });
  else
    body([values = decodeAll(format), mask = lowBits(format.width)](
             uint64_t word) { return values[word & mask]; });
}

ULPINE_INLINE static inline void decodeLanes(const Operands *__restrict batch,
                                             Expectation &__restrict expected) {
  // 1.5 stands for a second float where there is none: it has no trait.
  bool hasY = expected.function.formula().numFloats > 1;
  withDecoder(expected.format, [&](auto decode) ULPINE_INLINE {
    for (size_t i = 0; i < kBatchSize; ++i) {
      double y = decode(batch[i][1]);
      expected.x[i] = decode(batch[i][0]);
      expected.y[i] = hasY ? y : 1.5;
    }
  });
}

void ulpine::decodeOperands(llvm::ArrayRef<Operands> batch,
                            Expectation &expected) {
  runWide<decodeLanes>(batch.data(), expected);
}

namespace {
struct Limits {
  explicit Limits(const Format &format)
      : largest(format.decode(format.largestBits())),
        smallestNormal(std::ldexp(1.0, format.minExponent)),
        flushed(&format == &kF64 ? 0x1p-1022 : 0x1p-126),
        ulpOfOne(std::ldexp(1.0, 1 - int(format.digits))) {}

  double largest, smallestNormal, flushed, ulpOfOne;
};
} // namespace

ULPINE_INLINE static inline void describeAll(Expectation &__restrict expected,
                                             Limits limits, double tiny,
                                             double pinned) {
  uint64_t any = 0;
  for (size_t i = 0; i < kBatchSize; ++i) {
    double x = std::fabs(expected.x[i]), y = std::fabs(expected.y[i]),
           size = std::fabs(expected.value[i]);
    auto binade = std::bit_cast<double>(bitsOf(size) & ~lowBits(52));
    binade = binade > limits.smallestNormal ? binade : limits.smallestNormal;
    double ulp = binade * limits.ulpOfOne;
    double shifter = ulp * 0x1p52;
    uint64_t isRepresentable = when(limits.ulpOfOne == 0x1p-52) |
                               when((size + shifter) - shifter == size);
    uint64_t isInfinite = when(x == INFINITY) | when(y == INFINITY);
    // Past 1, a zero may be the screen's own underflow.
    uint64_t isSpecial = isInfinite | when(x == 0) | when(y == 0) |
                         when(x == pinned) | (when(size == 0) & when(x <= 1));
    uint64_t traits =
        (HasNaN & (when(x != x) | when(y != y) | when(size != size))) |
        (HasInfinity & (isInfinite | when(size > limits.largest))) |
        (SubnormalOperand & ((when(x < limits.flushed) & when(x > 0)) |
                             (when(y < limits.flushed) & when(y > 0)))) |
        (SubnormalResult & when(size < limits.flushed)) |
        (MustBeExact & isSpecial & isRepresentable) |
        (TinyArgument & when(x < tiny));
    expected.ulp[i] = ulp;
    expected.traits[i] = traits;
    any |= traits;
  }
  expected.anyTraits = any;
}

void ulpine::describeLanes(Expectation &expected) {
  runWide<describeAll>(expected, Limits(expected.format),
                       tinyArgumentLimit(expected.function, expected.format),
                       pinsUnitBase(expected.function) ? 1 : 0);
}

ULPINE_INLINE static inline void
compareAll(const Expectation &__restrict expected, Column &results,
           uint64_t waived, Limits limits, Comparison &__restrict out) {
  const uint64_t nanBits = expected.format.nanBits();
  const double overflows = std::ldexp(2.0, std::ilogb(limits.largest));
  const double lowest = expected.lowest, highest = expected.highest;
  const uint64_t excluded = waived & ~uint64_t(SubnormalResult),
                 mayVanish = waived & SubnormalResult;
  results.copyTo(out.bits);
  int64_t worst = 0;
  uint64_t crosses = 0;
  Lanes<double> found;
  withDecoder(expected.format, [&](auto decode) ULPINE_INLINE {
    for (size_t i = 0; i < kBatchSize; ++i)
      found[i] = decode(out.bits[i]);
  });
  for (size_t i = 0; i < kBatchSize; ++i) {
    double y = found[i], value = expected.value[i], ulp = expected.ulp[i];
    uint64_t traits = expected.traits[i];
    double error = std::fabs((y - value) / ulp - expected.offset[i]);
    uint64_t signsAgree = when(int64_t(bitsOf(y) ^ bitsOf(value)) >= 0);
    uint64_t isUnderFloor = when((traits & UnderFloor) != 0);
    uint64_t isExcluded = when((traits & excluded) != 0), isNaN = when(y != y);
    uint64_t isRight = isExcluded | (isNaN & when(value != value)) |
                       (~isNaN & isUnderFloor & when(ulp >= overflows)) |
                       (signsAgree & when(std::fabs(value) >= overflows) &
                        when(std::fabs(y) == INFINITY)) |
                       (signsAgree & when((traits & mayVanish) != 0) &
                        when(std::fabs(y) <= 2 * limits.flushed));
    uint64_t isMeasured =
        (signsAgree | isUnderFloor) & when(std::fabs(value) < overflows) &
        when(error < INFINITY) & when(y >= lowest) & when(y <= highest) &
        (when((traits & MustBeExact) == 0) | when(error == 0)) &
        (when((traits & TinyArgument) == 0) | when(y == expected.x[i]));
    uint64_t errorBits = ~isRight & ((isMeasured & bitsOf(error)) |
                                     (~isMeasured & bitsOf(INFINITY)));
    out.errors[i] = std::bit_cast<double>(errorBits);
    crosses += expected.crossesBinade(i, y, std::bit_cast<double>(errorBits));
    uint64_t isBlank = isNaN | isExcluded;
    out.bits[i] = (isBlank & nanBits) | (~isBlank & out.bits[i]);
  }
  // Errors are not negative, so they are ordered like their bits.
  for (double error : out.errors)
    worst = std::max(worst, std::bit_cast<int64_t>(error));
  out.worst = std::bit_cast<double>(worst);
  out.anyCrossesBinade = crosses != 0;
}

void ulpine::compareResults(const Expectation &expected, Column &results,
                            uint64_t waived, Comparison &out) {
  runWide<compareAll>(expected, results, waived, Limits(expected.format), out);
}
