//===- SingleLoops.cpp - The batch loops that f32 sweeps live in ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BatchLoops.h"
#include "WideVectors.h"

#include <bit>
#include <cstring>

using namespace ulpine;
using llvm::ArrayRef;

static uint32_t bitsOf(float value) { return std::bit_cast<uint32_t>(value); }
static uint32_t when(bool condition) { return -uint32_t(condition); }
static float *singlesOf(Column &column) {
  return static_cast<float *>(column.data());
}

template <bool Separates>
ULPINE_INLINE static inline void reorderAll(float *values) {
  constexpr size_t kHalf = kBatchSize / 2;
  Lanes<float> old;
  std::memcpy(old.data(), values, sizeof old);
  for (size_t i = 0; i < kHalf; ++i)
    for (size_t half : {0, 1})
      if constexpr (Separates)
        values[half * kHalf + i] = old[2 * i + half];
      else
        values[2 * i + half] = old[half * kHalf + i];
}

void ulpine::separateSingles(Column &column) {
  runWide<reorderAll<true>>(singlesOf(column));
}

void ulpine::interleaveSingles(Column &column) {
  runWide<reorderAll<false>>(singlesOf(column));
}

ULPINE_INLINE static inline void decodeAll(const Operands *__restrict batch,
                                           Expectation &__restrict expected) {
  auto first = uint32_t(batch[0][0]), breaks = first >> 31;
  for (uint32_t i = 0; i < kBatchSize; ++i)
    expected.singles.x[i] = std::bit_cast<float>(uint32_t(batch[i][0]));
  for (uint32_t i = 0; i < kBatchSize; ++i)
    breaks |= bitsOf(expected.singles.x[i]) ^ ((first + i / 2) | i << 31);
  expected.singles.isRun = breaks == 0 && expected.function.numOperands() == 1;
  if (expected.function.formula().numFloats > 1)
    for (size_t i = 0; i < kBatchSize; ++i)
      expected.singles.y[i] = std::bit_cast<float>(uint32_t(batch[i][1]));
}

void ulpine::decodeSingles(ArrayRef<Operands> batch, Expectation &expected) {
  runWide<decodeAll>(batch.data(), expected);
}

ULPINE_INLINE static inline void evaluateAll(Cubic even, Cubic odd,
                                             double *values) {
  for (int i = 0; i < int(kBatchSize / 2); ++i) {
    *values++ = evaluateCubic(even, i);
    *values++ = evaluateCubic(odd, i);
  }
}

void ulpine::evaluateCubics(Cubic even, Cubic odd, Lanes<double> &values) {
  runWide<evaluateAll>(even, odd, values.data());
}

ULPINE_INLINE static inline void describeAll(Expectation &expected, float tiny,
                                             float pinned, uint32_t hasY) {
  auto isSubnormal = [](float a) ULPINE_INLINE {
    return when(a > 0) & when(a < 0x1p-126F);
  };
  uint32_t traits = when(expected.function.numOperands() > 2);
  for (size_t i = 0; i < kBatchSize; ++i) {
    float x = std::fabs(expected.singles.x[i]),
          y = std::fabs(expected.singles.y[i]);
    double value = expected.value[i];
    auto binade = std::bit_cast<double>(std::bit_cast<uint64_t>(value) &
                                        (lowBits(11) << 52));
    double ulp = (binade > 0x1p-126 ? binade : 0x1p-126) * 0x1p-23;
    auto inverse = std::bit_cast<double>((uint64_t(2 * 1023) << 52) -
                                         std::bit_cast<uint64_t>(ulp));
    auto nearest = float(value);
    auto offset = float((value - nearest) * inverse);
    uint32_t isSpecial = when(x == 0) | when(x == INFINITY) |
                         when(x == pinned) |
                         (hasY & (when(y == 0) | when(y == INFINITY))) |
                         (when(nearest == 0) & when(x <= 1));
    expected.singles.nearest[i] = nearest;
    expected.singles.ulp[i] = float(ulp);
    expected.singles.offset[i] = std::bit_cast<float>(
        bitsOf(offset) | when(x < tiny) | (isSpecial & when(offset == 0)));
    traits |=
        (HasNaN & (when(x != x) | when(y != y) | when(nearest != nearest))) |
        (HasInfinity & (when(x == INFINITY) | when(y == INFINITY) |
                        when(std::fabs(nearest) >= 0x1p127F))) |
        (SubnormalOperand & (isSubnormal(x) | isSubnormal(y)));
  }
  expected.singles.anyTraits = traits;
}

void ulpine::describeSingles(Expectation &expected) {
  const Function &function = expected.function;
  runWide<describeAll>(expected, float(tinyArgumentLimit(function, kF32)),
                       float(pinsUnitBase(function)),
                       when(function.formula().numFloats > 1));
}

ULPINE_INLINE static inline void testAll(const Expectation &expected,
                                         const float *results, float ulps,
                                         uint32_t mayCross, uint32_t &passes) {
  const auto lowest = float(expected.lowest), highest = float(expected.highest);
  uint32_t all = when(true);
  for (size_t i = 0; i < kBatchSize; ++i) {
    float y = results[i], nearest = expected.singles.nearest[i],
          ulp = expected.singles.ulp[i];
    float error = std::fabs((y - nearest) / ulp - expected.singles.offset[i]);
    uint32_t differences = bitsOf(y) ^ bitsOf(nearest);
    uint32_t staysInBinade =
        when(std::fabs(y) >= ulp * 0x1p23F) | when(bitsOf(ulp) == 1);
    all &=
        when(differences == 0) | (when(y != y) & when(nearest != nearest)) |
        (when(error <= ulps) & when(int32_t(differences) >= 0) &
         when(y >= lowest) & when(y <= highest) & (mayCross | staysInBinade));
  }
  passes = all;
}

ULPINE_INLINE static inline uint32_t canonicalBits(float value) {
  constexpr uint32_t kNaNBits = 0x7fc00000;
  return value != value ? kNaNBits : bitsOf(value);
}

ULPINE_INLINE static inline void findMisrounded(const Expectation &expected,
                                                const float *results,
                                                float ulps, uint32_t &doubts) {
  uint32_t found = 0;
  for (size_t i = 0; i < kBatchSize; ++i) {
    float nearest = expected.singles.nearest[i];
    // Short of 2^128, the screen could put a value on either side of overflow.
    uint32_t isClose = when(std::fabs(expected.singles.offset[i]) > ulps) &
                       when(expected.singles.ulp[i] < 0x1p105F);
    found |= (canonicalBits(results[i]) ^ canonicalBits(nearest)) | isClose;
  }
  doubts = found;
}

bool ulpine::allSinglesWithin(const Expectation &expected, Column &results,
                              double ulps, Rounding rounding) {
  if (rounding == Rounding::Correct) {
    uint32_t doubts = 0;
    runWide<findMisrounded>(expected, singlesOf(results), float(ulps), doubts);
    return doubts == 0;
  }
  // The nearest result may itself be half an ulp off.
  if (ulps < 0.5)
    return false;
  auto nearestBits = std::as_bytes(std::span(expected.singles.nearest));
  if (std::memcmp(results.data(), nearestBits.data(), nearestBits.size()) == 0)
    return true;
  uint32_t passes = 0;
  runWide<testAll>(expected, singlesOf(results), float(ulps),
                   when(rounding == Rounding::Bounded), passes);
  return passes != 0;
}

ULPINE_INLINE static inline void findDifferences(const float *a, const float *b,
                                                 uint32_t &differences) {
  uint32_t found = 0;
  for (size_t i = 0; i < kBatchSize; ++i)
    found |= canonicalBits(a[i]) ^ canonicalBits(b[i]);
  differences = found;
}

bool ulpine::haveSameSingles(Column &a, Column &b) {
  uint32_t differences = 0;
  runWide<findDifferences>(singlesOf(a), singlesOf(b), differences);
  return differences == 0;
}

ULPINE_INLINE static inline uint64_t hashOf(Operands input, uint64_t result) {
  return mixBits(input[0] * 0x9e3779b97f4a7c15 + std::rotl(input[1], 32) +
                 std::rotl(input[2], 16) + std::rotl(input[3], 48) + result);
}

ULPINE_INLINE static inline void sumHashesOfSingles(const Operands *batch,
                                                    const float *results,
                                                    uint64_t &digest) {
  uint64_t sum = 0;
  for (size_t i = 0; i < kBatchSize; ++i)
    sum += hashOf(batch[i], canonicalBits(results[i]));
  digest = sum;
}

ULPINE_INLINE static inline void
sumHashesOfRun(const float *operands, const float *results, uint64_t &digest) {
  uint64_t sum = 0;
  for (size_t i = 0; i < kBatchSize; ++i)
    sum += hashOf({bitsOf(operands[i])}, canonicalBits(results[i]));
  digest = sum;
}

uint64_t ulpine::digestSingles(ArrayRef<Operands> batch,
                               const Expectation &expected, Column &results) {
  uint64_t digest = 0;
  if (expected.singles.isRun)
    runWide<sumHashesOfRun>(expected.singles.x.data(), singlesOf(results),
                            digest);
  else
    runWide<sumHashesOfSingles>(batch.data(), singlesOf(results), digest);
  return digest;
}

ULPINE_INLINE static inline void
sumHashes(const Operands *batch, const uint64_t *results, uint64_t &digest) {
  uint64_t sum = 0;
  for (size_t i = 0; i < kBatchSize; ++i)
    sum += hashOf(batch[i], results[i]);
  digest = sum;
}

uint64_t ulpine::digestResults(ArrayRef<Operands> batch,
                               const Lanes<uint64_t> &results) {
  uint64_t digest = 0;
  runWide<sumHashes>(batch.data(), results.data(), digest);
  return digest;
}
