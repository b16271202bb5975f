//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Hyperbolic/Formulas.h"

namespace ulpine::recipes {

Records recordsOfHyperbolic() {
  // clang-format off
  return {
      {.name = "sinh", .opName = "math.sinh", .definition = "(e^x - e^-x) / 2",
       .candidates = ofOneOperand<Unary>({sinh, fast::sinh, correct::sinh}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 3, .domain = Numbers,
                      .reach = 712, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"cosh(x)"},
       .routines = {"sinh", "sinh", "sinh", "sinh"}},
      {.name = "cosh", .opName = "math.cosh", .definition = "(e^x + e^-x) / 2",
       .candidates = ofOneOperand<Unary>({cosh, fast::cosh, correct::cosh}),
       .facts = Shape{.symmetry = {Even}, .range = {1, kInfinity}, .identityOrder = 0, .domain = Numbers,
                      .reach = 712, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"sinh(x)"},
       .routines = {"cosh", "cosh", "cosh", "cosh"}},
      {.name = "tanh", .opName = "math.tanh", .definition = "sinh(x) / cosh(x)",
       .candidates = ofOneOperand<Unary>({tanh, fast::tanh, correct::tanh, pairs::tanh}),
       .facts = Shape{.symmetry = {Odd}, .range = kWithinOne, .identityOrder = 3, .domain = Numbers,
                      .reach = 20, .period = kHalfLn2 / 2, .everyday = {-5, 5}},
       .derivatives = {"tanh_grad(x)"},
       .routines = {"tanh ~fast_tanhf|", "tanh", "tanh", "tanh"}},
      {.name = "asinh", .opName = "math.asinh", .definition = "The inverse of sinh",
       .candidates = ofOneOperand<Unary>({asinh, fast::asinh, correct::asinh}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 3, .domain = Numbers,
                      .reach = 16, .period = 1, .everyday = {-10, 10}},
       .derivatives = {"1 / hypot(x, 1)"},
       .routines = {"asinh", "asinh", "asinh"}},
      {.name = "acosh", .opName = "math.acosh", .definition = "The inverse of cosh",
       .candidates = ofOneOperand<Unary>({acosh, fast::acosh, correct::acosh}),
       .facts = Shape{.symmetry = {None}, .range = kNoNegatives, .identityOrder = 0, .domain = Numbers,
                      .reach = 16, .period = 1, .everyday = {1, 100}},
       .derivatives = {"rsqrt(x - 1) * rsqrt(x + 1)"},
       .routines = {"acosh", "acosh", "acosh"}},
      {.name = "atanh", .opName = "math.atanh", .definition = "The inverse of tanh",
       .candidates = ofOneOperand<Unary>({atanh, fast::atanh, correct::atanh}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 3, .domain = Numbers,
                      .reach = 1, .period = 1, .everyday = kWithinOne},
       .derivatives = {"1 / ((1 - x) * (1 + x))"},
       .routines = {"atanh", "atanh", "atanh"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
