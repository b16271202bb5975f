//===- Everyday.cpp - The arguments that the benchmarks time --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Everyday.h"
#include "ulpine/Check/Sampler.h"

#include "llvm/ADT/StringSwitch.h"

using namespace ulpine;

static std::pair<double, double> everydayRange(const Function &function,
                                               unsigned operand) {
  if (operand == 1)
    return {-10, 10};
  return llvm::StringSwitch<std::pair<double, double>>(function.name)
      .Cases({"log", "log2", "log10", "rsqrt", "pow", "fpowi"}, {0.01, 100})
      .Case("log1p", {-0.9, 100})
      .Case("acosh", {1, 100})
      .Cases({"asin", "acos", "atanh"}, {-1, 1})
      .Cases({"tanh", "erf", "erfc", "gelu", "gelu_tanh"}, {-5, 5})
      .Default({-10, 10});
}

std::vector<Column> ulpine::makeEverydayArrays(const Function &function,
                                               const Format &format,
                                               size_t count) {
  std::vector<Column> arrays(function.numOperands() +
                                 function.formula.numResults,
                             Column(format.carrier(), count));
  Random random(0);
  for (unsigned operand = 0; operand < function.numOperands(); ++operand) {
    auto [low, high] = everydayRange(function, operand);
    arrays[operand].fill(count, [&](size_t) {
      double value = low + (high - low) * random.unit();
      return operand < function.formula.numFloats ? format.encode(value)
                                                  : uint64_t(int64_t(value));
    });
  }
  return arrays;
}
