//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Quantile/Formulas.h"

namespace ulpine::recipes {

Records recordsOfQuantile() {
  // clang-format off
  return {
      {.name = "erfinv", .opName = "ulpine.erfinv", .definition = "The inverse of erf",
       .candidates = ofOneOperand<Unary>({erfinv, nullptr, correct::erfinv}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 1, .period = 0.125, .everyday = kWithinOne},
       .derivatives = {"1 / erf_grad(erfinv(x))"},
       .routines = {"erfinv", "erfinv"}},
      {.name = "erfcinv", .opName = "ulpine.erfcinv", .definition = "The inverse of erfc",
       .candidates = ofOneOperand<Unary>({erfcinv, nullptr, correct::erfcinv}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 2, .period = 0.125, .everyday = {0, 2}},
       .derivatives = {"-1 / erf_grad(erfcinv(x))"},
       .routines = {"erfcinv", "erfcinv"}},
      {.name = "normcdfinv", .opName = "ulpine.normcdfinv", .definition = "The inverse of normcdf",
       .candidates = ofOneOperand<Unary>({normcdfinv, nullptr, correct::normcdfinv}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 1, .period = 0.125, .everyday = {0, 1}},
       .derivatives = {"(2 * pi) ** 0.5 * exp(0.5 * normcdfinv(x) ** 2)"},
       .routines = {"normcdfinv", "ncdfinv"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
