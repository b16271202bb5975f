//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Gamma/Formulas.h"

namespace ulpine::recipes {

Records recordsOfGamma() {
  // clang-format off
  return {
      {.name = "lgamma", .opName = "ulpine.lgamma", .definition = "log(abs(gamma(x)))",
       .candidates = ofOneOperand<Unary>({lgamma, nullptr, correct::lgamma}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 256, .period = 0.5, .everyday = {0.01, 100},
                      .errorFloor = {"", "1/8, for x < 0"}},
       .derivatives = {"digamma(x)"},
       .routines = {"lgamma", "lgamma", "lgamma"}},
      {.name = "tgamma", .opName = "ulpine.tgamma", .definition = "The gamma function",
       .candidates = ofOneOperand<Unary>({tgamma, nullptr, correct::tgamma}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 190, .period = 0.5, .everyday = {0.01, 30}},
       .derivatives = {"tgamma(x) * digamma(x)"},
       .routines = {"tgamma", "tgamma", "tgamma"}},
      {.name = "digamma", .opName = "ulpine.digamma", .definition = "The derivative of lgamma",
       .candidates = ofOneOperand<Unary>({digamma, nullptr, correct::digamma}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 256, .period = 1.4616321449683622 / 2, .everyday = {0.01, 100},
                      .errorFloor = {"", "1/8, for x < 0"}},
       .derivatives = {},
       .routines = {}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
