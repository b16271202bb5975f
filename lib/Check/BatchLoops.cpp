//===- BatchLoops.cpp - The checker's loops that run on every input -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BatchLoops.h"

#include <bit>
#include <cmath>

#ifdef __x86_64__
#define ULPINE_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define ULPINE_WIDE_VECTORS
#endif

using namespace ulpine;
using llvm::ArrayRef;

ULPINE_WIDE_VECTORS static void
replaceAbove(llvm::MutableArrayRef<uint64_t> words, uint64_t mask,
             uint64_t limit, uint64_t replacement) {
  for (uint64_t &word : words)
    word = int64_t(word & mask) > int64_t(limit) ? replacement : word;
}

void ulpine::unifyNaNs(const Format &format,
                       llvm::MutableArrayRef<uint64_t> results) {
  replaceAbove(results, ~format.signBit(), format.overflowBits(),
               format.nanBits());
}

ULPINE_WIDE_VECTORS static uint64_t
sumHashes(const Operands *inputs, const uint64_t *results, size_t count) {
  uint64_t sum = 0;
  for (size_t i = 0; i < count; ++i)
    sum += mixBits(inputs[i][0] * 0x9e3779b97f4a7c15 +
                   std::rotl(inputs[i][1], 32) + results[i]);
  return sum;
}

uint64_t ulpine::digestResults(ArrayRef<Operands> inputs,
                               ArrayRef<uint64_t> results) {
  return sumHashes(inputs.data(), results.data(), inputs.size());
}

ULPINE_WIDE_VECTORS static uint64_t
changedBitsBelow(const Operands *inputs, const uint64_t *results, size_t count,
                 uint64_t mask, uint64_t limit) {
  uint64_t changed = 0;
  for (size_t i = 0; i < count; ++i)
    changed |= (inputs[i][0] ^ results[i]) &
               -uint64_t(int64_t(inputs[i][0] & mask) < int64_t(limit));
  return changed;
}

bool ulpine::changesTinyArgument(const Format &format, uint64_t tiny,
                                 ArrayRef<Operands> inputs,
                                 ArrayRef<uint64_t> results) {
  return changedBitsBelow(inputs.data(), results.data(), inputs.size(),
                          ~format.signBit(), tiny) != 0;
}

ULPINE_WIDE_VECTORS static size_t countWithin(double ulps,
                                              const double *screened,
                                              const uint64_t *results,
                                              size_t count) {
  size_t within = 0;
  for (size_t i = 0; i < count; ++i) {
    double expected = screened[i],
           y = std::bit_cast<float>(uint32_t(results[i]));
    double size = std::fabs(expected);
    auto binade =
        std::bit_cast<double>(std::bit_cast<uint64_t>(size) & ~lowBits(52));
    double reach = (binade > 0x1p-126 ? binade : 0x1p-126) * (ulps * 0x1p-23);
    auto holds = [](bool condition) { return size_t(condition); };
    size_t isNear = holds(std::fabs(y - expected) <= reach) &
                    holds(size < 0x1p128) &
                    (holds(std::fabs(y) >= binade) | holds(binade <= 0x1p-126));
    size_t overflows = holds(size >= 0x1p128) & holds(std::isinf(y));
    size_t signsAgree =
        ~(std::bit_cast<uint64_t>(expected) ^ std::bit_cast<uint64_t>(y)) >> 63;
    within += (signsAgree & (isNear | overflows)) |
              (holds(std::isnan(expected)) & holds(std::isnan(y)));
  }
  return within;
}

bool ulpine::allSinglesWithin(double ulps, ArrayRef<double> screened,
                              ArrayRef<uint64_t> results) {
  return countWithin(ulps, screened.data(), results.data(), results.size()) ==
         results.size();
}
