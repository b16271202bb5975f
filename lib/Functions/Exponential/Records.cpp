//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Exponential/Formulas.h"

namespace ulpine::recipes {

Records recordsOfExponential() {
  // clang-format off
  return {
      {.name = "exp", .opName = "math.exp", .definition = "e^x",
       .candidates = ofOneOperand<Unary>({exp, fast::exp, correct::exp, pairs::exp}),
       .facts = Shape{.symmetry = {None}, .range = kNoNegatives, .identityOrder = 0, .domain = Numbers,
                      .reach = 750, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"exp(x)"},
       .routines = {"exp ~fast_expf|", "exp ~!native_exp|native_exp|", "exp", "exp"}},
      {.name = "exp2", .opName = "math.exp2", .definition = "2^x",
       .candidates = ofOneOperand<Unary>({exp2, fast::exp2, correct::exp2, pairs::exp2}),
       .facts = Shape{.symmetry = {None}, .range = kNoNegatives, .identityOrder = 0, .domain = Numbers,
                      .reach = 1080, .period = 0.5, .everyday = {-10, 10}},
       .derivatives = {"ln2 * exp2(x)"},
       .routines = {"exp2", "exp2 ~!native_exp2|native_exp2|", "exp2", "exp2"}},
      {.name = "exp10", .opName = "ulpine.exp10", .definition = "10^x",
       .candidates = ofOneOperand<Unary>({exp10, fast::exp10, correct::exp10}),
       .facts = Shape{.symmetry = {None}, .range = kNoNegatives, .identityOrder = 0, .domain = Numbers,
                      .reach = 325, .period = kHalfLn2 / std::numbers::ln10, .everyday = {-10, 10}},
       .derivatives = {"ln10 * exp10(x)"},
       .routines = {"exp10 ~fast_exp10f|", "exp10 ~|native_exp10|", "exp10", "exp10"}},
      {.name = "expm1", .opName = "math.expm1", .definition = "e^x - 1",
       .candidates = ofOneOperand<Unary>({expm1, fast::expm1, correct::expm1}),
       .facts = Shape{.symmetry = {None}, .range = {-1, kInfinity}, .identityOrder = 2, .domain = Numbers,
                      .reach = 712, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"exp(x)"},
       .routines = {"expm1", "expm1", "expm1"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
