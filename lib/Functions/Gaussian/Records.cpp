//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Gaussian/Formulas.h"

namespace ulpine::recipes {

static std::vector<Candidate> candidatesOfGelu() {
  std::vector<Candidate> all = ofOneOperand<Unary>(
      {gelu, fast::gelu, correct::gelu, nullptr, brain::gelu});
  all.push_back({{.name = "pieces", .goal = Goal::Loose, .isTable = true},
                 formulaOf(fast::geluInPieces),
                 32,
                 32});
  return all;
}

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
       .candidates = candidatesOfGelu(),
       .facts = Shape{.symmetry = {None}, .range = {-1, kInfinity}, .identityOrder = 0, .domain = Numbers,
                      .reach = 40, .period = 0.5, .everyday = {-5, 5}},
       .derivatives = {"gelu_grad(x)"},
       .routines = {}},
      {.name = "erfcx", .opName = "ulpine.erfcx", .definition = "e^(x^2) erfc(x)",
       .candidates = ofOneOperand<Unary>({erfcx, nullptr, correct::erfcx}),
       .facts = Shape{.symmetry = {None}, .range = kNoNegatives, .identityOrder = 0, .domain = Numbers,
                      .reach = 28, .period = 0.5, .everyday = {-2, 10}},
       .derivatives = {"where(x < 16, 2 * x * erfcx(x) - 2 / pi ** 0.5, -erfcx(x) / (x + 1 / (x + 1.5 / "
                       "(x + 2 / (x + 2.5 / (x + 3 / (x + 3.5 / (x + 4 / (x + 4.5 / x)))))))))"},
       .routines = {"erfcx", "erfcx"}},
      {.name = "normcdf", .opName = "ulpine.normcdf", .definition = "erfc(-x / sqrt(2)) / 2",
       .candidates = ofOneOperand<Unary>({normcdf, nullptr, correct::normcdf}),
       .facts = Shape{.symmetry = {None}, .range = {0, 1}, .identityOrder = 0, .domain = Numbers,
                      .reach = 40, .period = 0.5, .everyday = {-5, 5}},
       .derivatives = {"exp(-0.5 * x * x) / (2 * pi) ** 0.5"},
       .routines = {"normcdf", "ncdf"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
