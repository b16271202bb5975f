//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Power/Formulas.h"

namespace ulpine::recipes {

static Function simplePower(llvm::StringLiteral name, Unary *formula) {
  return {.name = name,
          .opName = "",
          .definition = name,
          .candidates = {{{}, formulaOf(formula)}},
          .facts = Defined{.rounds = formula != firstPower,
                           .stock = StockLowering::CpuAndAmd,
                           .survivesWidening = true},
          .derivatives = {},
          .routines = {}};
}

Records recordsOfPower() {
  static const Function second = simplePower("x * x", square),
                        first = simplePower("x", firstPower),
                        inverse = simplePower("1 / x", reciprocal),
                        half = simplePower("sqrt(x)", halfPower);
  // The exponent magnifies the logarithm's error too much for a shorter one, so
  // the same formulas serve every candidate.
  // clang-format off
  return {
      {.name = "pow", .opName = "math.powf", .definition = "x^y",
       .candidates = usual(pow, pow),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = BaseAndExponent,
                      .reach = 16, .period = 1, .everyday = {0.01, 100}},
       .derivatives = {"where(y == 0, where(abs(x) > 0, y / x, 0), y * pow(x, y - 1))",
                       "where(x == 0, 0, pow(x, y) * log(x))"},
       .routines = {"pow ~fast_powf|", "pow", "pow", "pow"},
       .identities = {{1, 2, &second}, {1, 1, &first}, {1, -1, &inverse}, {1, 0.5, &half},
                      {0, 2, "exp2"}, {0, 10, "exp10"}}},
      {.name = "fpowi", .opName = "math.fpowi", .definition = "x^n, for an integer n",
       .candidates = usual(powi, powi),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = BaseAndExponent,
                      .reach = 16, .period = 1, .everyday = {0.01, 100}},
       .derivatives = {"where(y == 0, 0, y * pow(x, y - 1))"},
       .routines = {"powi", "pown", "", "powi"},
       .nameInC = "powi",
       .identities = {{1, 2, &second}, {1, 1, &first}, {1, -1, &inverse}}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
