//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Logarithm/Formulas.h"

namespace ulpine::recipes {

Records recordsOfLogarithm() {
  // clang-format off
  return {
      {.name = "log", .opName = "math.log", .definition = "The logarithm to base e",
       .candidates = ofOneOperand<Unary>({log, fast::log, correct::log, pairs::log}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 8, .period = 1, .everyday = {0.01, 100}},
       .derivatives = {"1 / x"},
       .routines = {"log ~fast_logf|", "log ~!native_log|native_log|", "log", "log"}},
      {.name = "log2", .opName = "math.log2", .definition = "The logarithm to base 2",
       .candidates = ofOneOperand<Unary>({log2, fast::log2, correct::log2}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 8, .period = 1, .everyday = {0.01, 100}},
       .derivatives = {"1 / ln2 / x"},
       .routines = {"log2 ~fast_log2f|", "log2 ~!native_log2|native_log2|", "log2", "log2"}},
      {.name = "log10", .opName = "math.log10", .definition = "The logarithm to base 10",
       .candidates = ofOneOperand<Unary>({log10, fast::log10, correct::log10}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 16, .period = 1, .everyday = {0.01, 100}},
       .derivatives = {"1 / ln10 / x"},
       .routines = {"log10 ~fast_log10f|", "log10 ~!native_log10|native_log10|", "log10", "log10"}},
      {.name = "log1p", .opName = "math.log1p", .definition = "log(1 + x)",
       .candidates = ofOneOperand<Unary>({log1p, fast::log1p, correct::log1p}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 2, .domain = Numbers,
                      .reach = 8, .period = 1, .everyday = {-0.9, 100}},
       .derivatives = {"1 / (1 + x)"},
       .routines = {"log1p", "log1p", "log1p"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
