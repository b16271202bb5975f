//===- Everyday.cpp - The arguments that the benchmarks time --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Everyday.h"
#include "ulpine/Judge/Sampler.h"

using namespace ulpine;

std::vector<Column> ulpine::makeEverydayArrays(const Function &function,
                                               const Format &format,
                                               size_t count) {
  std::vector<Column> arrays(function.numOperands() +
                                 function.formula().numResults,
                             Column(format.carrier(), count));
  Random random(0);
  for (unsigned operand = 0; operand < function.numOperands(); ++operand) {
    auto [low, high] =
        operand == 0 ? function.shape().everyday : Interval{-10, 10};
    arrays[operand].fill(count, [&](size_t) {
      double value = low + (high - low) * random.unit();
      return operand < function.formula().numFloats ? format.encode(value)
                                                    : uint64_t(int64_t(value));
    });
  }
  return arrays;
}
