//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "InverseTrig/Formulas.h"

namespace ulpine::recipes {

Records recordsOfInverseTrig() {
  using std::numbers::pi;
  // clang-format off
  return {
      {.name = "asin", .opName = "math.asin", .definition = "The inverse of sin",
       .candidates = ofOneOperand<Unary>({asin, fast::asin, correct::asin}),
       .facts = Shape{.symmetry = {Odd}, .range = {-pi / 2, pi / 2}, .identityOrder = 3, .domain = Numbers,
                      .reach = 1, .period = 0.5, .everyday = kWithinOne},
       .derivatives = {"rsqrt((1 - x) * (1 + x))"},
       .routines = {"asin", "asin", "asin", "asin"}},
      {.name = "acos", .opName = "math.acos", .definition = "The inverse of cos",
       .candidates = ofOneOperand<Unary>({acos, fast::acos, correct::acos}),
       .facts = Shape{.symmetry = {None}, .range = {0, pi}, .identityOrder = 0, .domain = Numbers,
                      .reach = 1, .period = 0.5, .everyday = kWithinOne},
       .derivatives = {"-rsqrt((1 - x) * (1 + x))"},
       .routines = {"acos", "acos", "acos", "acos"}},
      {.name = "atan", .opName = "math.atan", .definition = "The inverse of tan",
       .candidates = ofOneOperand<Unary>({atan, fast::atan, correct::atan}),
       .facts = Shape{.symmetry = {Odd}, .range = {-pi / 2, pi / 2}, .identityOrder = 3, .domain = Numbers,
                      .reach = 16, .period = 0.5, .everyday = {-10, 10}},
       .derivatives = {"1 / fma(x, x, 1)"},
       .routines = {"atan", "atan", "atan", "atan"}},
      {.name = "atan2", .opName = "math.atan2", .definition = "The angle of the point (y, x)",
       .candidates = usual(atan2, fast::atan2),
       .facts = Shape{.symmetry = {None}, .range = {-pi, pi}, .identityOrder = 0, .domain = Coordinates,
                      .reach = 16, .period = 0.5, .everyday = {-10, 10}},
       .derivatives = {"y / hypot(x, y) / hypot(x, y)", "-x / hypot(x, y) / hypot(x, y)"},
       .routines = {"atan2", "atan2", "atan2", "atan2"}},
      {.name = "asinpi", .opName = "ulpine.asinpi", .definition = "asin(x) / pi",
       .candidates = ofOneOperand<Unary>({asinpi, nullptr, correct::asinpi}),
       .facts = Shape{.symmetry = {Odd}, .range = {-0.5, 0.5}, .identityOrder = 0, .domain = Numbers,
                      .reach = 1, .period = 0.5, .everyday = kWithinOne},
       .derivatives = {"rsqrt((1 - x) * (1 + x)) / pi"},
       .routines = {"", "asinpi", "?asinpi"}},
      {.name = "acospi", .opName = "ulpine.acospi", .definition = "acos(x) / pi",
       .candidates = ofOneOperand<Unary>({acospi, nullptr, correct::acospi}),
       .facts = Shape{.symmetry = {None}, .range = {0, 1}, .identityOrder = 0, .domain = Numbers,
                      .reach = 1, .period = 0.5, .everyday = kWithinOne},
       .derivatives = {"-rsqrt((1 - x) * (1 + x)) / pi"},
       .routines = {"", "acospi", "?acospi"}},
      {.name = "atanpi", .opName = "ulpine.atanpi", .definition = "atan(x) / pi",
       .candidates = ofOneOperand<Unary>({atanpi, nullptr, correct::atanpi}),
       .facts = Shape{.symmetry = {Odd}, .range = {-0.5, 0.5}, .identityOrder = 0, .domain = Numbers,
                      .reach = 16, .period = 0.5, .everyday = {-10, 10}},
       .derivatives = {"1 / pi / fma(x, x, 1)"},
       .routines = {"", "atanpi", "?atanpi"}},
      {.name = "atan2pi", .opName = "ulpine.atan2pi", .definition = "atan2(x, y) / pi",
       .candidates = ofTwoOperands(formulaOf(atan2pi)),
       .facts = Shape{.symmetry = {None}, .range = kWithinOne, .identityOrder = 0, .domain = Coordinates,
                      .reach = 16, .period = 0.5, .everyday = {-10, 10},
                      .roundsNarrowCorrectly = true},
       .derivatives = {"y / hypot(x, y) / hypot(x, y) / pi", "-x / hypot(x, y) / hypot(x, y) / pi"},
       .routines = {"", "atan2pi", "?atan2pi"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
