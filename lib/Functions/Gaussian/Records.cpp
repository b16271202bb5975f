//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Gaussian/Formulas.h"

namespace ulpine::recipes {

Records recordsOfGaussian() {
  // clang-format off
  return {
      {.name = "erf", .opName = "math.erf", .definition = "The error function",
       .candidates = ofOneOperand<Unary>({erf, fast::erf, correct::erf}),
       .facts = Shape{.symmetry = {Odd}, .range = kWithinOne, .identityOrder = 0, .domain = Numbers,
                      .reach = 6, .period = 0.5, .everyday = {-5, 5}},
       .derivatives = {"erf_grad(x)"},
       .routines = {"erf", "erf", "erf"}},
      {.name = "erfc", .opName = "math.erfc", .definition = "1 - erf(x)",
       .candidates = ofOneOperand<Unary>({erfc, fast::erfc, correct::erfc}),
       .facts = Shape{.symmetry = {None}, .range = {0, 2}, .identityOrder = 0, .domain = Numbers,
                      .reach = 28, .period = 0.5, .everyday = {-5, 5}},
       .derivatives = {"-erf_grad(x)"},
       .routines = {"erfc", "erfc", "erfc"}},
      {.name = "gelu", .opName = "ulpine.gelu", .definition = "x (1 + erf(x / sqrt(2))) / 2",
       .candidates = ofOneOperand<Unary>({gelu, fast::gelu, correct::gelu, nullptr, brain::gelu}),
       .facts = Shape{.symmetry = {None}, .range = {-1, kInfinity}, .identityOrder = 0, .domain = Numbers,
                      .reach = 40, .period = 0.5, .everyday = {-5, 5}},
       .derivatives = {"gelu_grad(x)"},
       .routines = {}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
