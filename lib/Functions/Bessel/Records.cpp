//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Bessel/Formulas.h"

namespace ulpine::recipes {

Records recordsOfBessel() {
  // clang-format off
  return {
      {.name = "bessel_i0", .opName = "ulpine.bessel_i0", .definition = "The modified Bessel function I0",
       .candidates = ofOneOperand<Unary>({besselI0, nullptr, correct::besselI0}),
       .facts = Shape{.symmetry = {Even}, .range = {1, kInfinity}, .identityOrder = 0, .domain = Numbers,
                      .reach = 720, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"bessel_i1(x)"},
       .routines = {"cyl_bessel_i0", "i0"}},
      {.name = "bessel_i1", .opName = "ulpine.bessel_i1", .definition = "The modified Bessel function I1",
       .candidates = ofOneOperand<Unary>({besselI1, nullptr, correct::besselI1}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 720, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"where(abs(x) < 1e-18, 0.5, where(isinf(bessel_i0(x)), bessel_i0(x), bessel_i0(x) - bessel_i1(x) / x))"},
       .routines = {"cyl_bessel_i1", "i1"}},
      {.name = "bessel_i0e", .opName = "ulpine.bessel_i0e", .definition = "e^-abs(x) I0(x)",
       .candidates = ofOneOperand<Unary>({besselI0e, nullptr, correct::besselI0e}),
       .facts = Shape{.symmetry = {Even}, .range = {0, 1}, .identityOrder = 0, .domain = Numbers,
                      .reach = 64, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"bessel_i1e(x) - where(x == 0, 0, copysign(bessel_i0e(x), x))"},
       .routines = {}},
      {.name = "bessel_i1e", .opName = "ulpine.bessel_i1e", .definition = "e^-abs(x) I1(x)",
       .candidates = ofOneOperand<Unary>({besselI1e, nullptr, correct::besselI1e}),
       .facts = Shape{.symmetry = {Odd}, .range = kWithinOne, .identityOrder = 0, .domain = Numbers,
                      .reach = 64, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"where(abs(x) < 1e-18, 0.5, bessel_i0e(x) - abs(bessel_i1e(x)) - bessel_i1e(x) / x)"},
       .routines = {}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
