//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Roots/Formulas.h"

namespace ulpine::recipes {

Records recordsOfRoots() {
  // clang-format off
  return {
      {.name = "cbrt", .opName = "math.cbrt", .definition = "The cube root",
       .candidates = ofOneOperand<Unary>({cbrt, fast::cbrt, correct::cbrt}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 4096, .period = 1, .everyday = {-10, 10}},
       .derivatives = {"1 / (3 * cbrt(x) * cbrt(x))"},
       .routines = {"cbrt", "cbrt", "cbrt"}},
      {.name = "rsqrt", .opName = "math.rsqrt", .definition = "1 / sqrt(x)",
       .candidates = ofOneOperand<Unary>({rsqrt, fast::rsqrt, correct::rsqrt}),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 4096, .period = 1, .everyday = {0.01, 100}},
       .derivatives = {"-0.5 * rsqrt(x) / x"},
       .routines = {"rsqrt", "rsqrt ~!native_rsqrt", "?rsqrt"}},
      {.name = "hypot", .opName = "ulpine.hypot", .definition = "sqrt(x^2 + y^2)",
       .candidates = usual(hypot, fast::hypot),
       .facts = Shape{.symmetry = {None}, .range = kNoNegatives, .identityOrder = 0, .domain = Coordinates,
                      .reach = 4096, .period = 1, .everyday = {-10, 10}},
       .derivatives = {"x / hypot(x, y)", "y / hypot(x, y)"},
       .routines = {"hypot", "hypot", "hypot"}},
      {.name = "rcbrt", .opName = "ulpine.rcbrt", .definition = "1 / cbrt(x)",
       .candidates = ofOneOperand<Unary>({rcbrt, nullptr, correct::rcbrt}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 4096, .period = 1, .everyday = {-10, 10}},
       .derivatives = {"rcbrt(x) / (-3 * x)"},
       .routines = {"rcbrt", "rcbrt"}},
      {.name = "rhypot", .opName = "ulpine.rhypot", .definition = "1 / hypot(x, y)",
       .candidates = ofTwoOperands(formulaOf(rhypot)),
       .facts = Shape{.symmetry = {None}, .range = kNoNegatives, .identityOrder = 0, .domain = Coordinates,
                      .reach = 4096, .period = 1, .everyday = {-10, 10},
                      .roundsNarrowCorrectly = true},
       .derivatives = {"-x * rhypot(x, y) * rhypot(x, y) * rhypot(x, y)", "-y * rhypot(x, y) * rhypot(x, y) * rhypot(x, y)"},
       .routines = {"rhypot", "rhypot"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
