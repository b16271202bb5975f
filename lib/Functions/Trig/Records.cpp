//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Trig/Formulas.h"

namespace ulpine::recipes {

Records recordsOfTrig() {
  using std::numbers::pi;
  // clang-format off
  return {
      {.name = "sin", .opName = "math.sin", .definition = "The sine",
       .candidates = ofOneOperand<Unary>({sin, fast::sin, correct::sin}),
       .facts = Shape{.symmetry = {Odd}, .range = kWithinOne, .identityOrder = 3, .domain = Radians,
                      .reach = 0x1p34, .period = pi / 4, .everyday = {-10, 10}},
       .derivatives = {"cos(x)"},
       .routines = {"sin ~fast_sinf|", "sin ~!native_sin|native_sin|", "sin", "sin"}},
      {.name = "cos", .opName = "math.cos", .definition = "The cosine",
       .candidates = ofOneOperand<Unary>({cos, fast::cos, correct::cos}),
       .facts = Shape{.symmetry = {Even}, .range = kWithinOne, .identityOrder = 0, .domain = Radians,
                      .reach = 0x1p34, .period = pi / 4, .everyday = {-10, 10}},
       .derivatives = {"-sin(x)"},
       .routines = {"cos ~fast_cosf|", "cos ~!native_cos|native_cos|", "cos", "cos"}},
      {.name = "sincos", .opName = "math.sincos", .definition = "sin(x) and cos(x)",
       .candidates = ofOneOperand<SinCos(Float)>({sincos, fast::sincos, correct::sincos}),
       .facts = Shape{.symmetry = {Odd, Even}, .range = kWithinOne, .identityOrder = 0, .domain = Radians,
                      .reach = 0x1p34, .period = pi / 4, .everyday = {-10, 10}},
       .derivatives = {"cos(x)", "-sin(x)"},
       .routines = {"sincos ~fast_sincosf|", "sincos", "sincos", "sincos"},
       .resultNames = {"sin", "cos"}},
      {.name = "tan", .opName = "math.tan", .definition = "The tangent",
       .candidates = ofOneOperand<Unary>({tan, fast::tan, correct::tan}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 3, .domain = Radians,
                      .reach = 0x1p34, .period = pi / 8, .everyday = {-10, 10}},
       .derivatives = {"fma(tan(x), tan(x), 1)"},
       .routines = {"tan ~fast_tanf|", "tan", "tan", "tan"}},
      {.name = "sinpi", .opName = "ulpine.sinpi", .definition = "sin(pi x)",
       .candidates = ofOneOperand<Unary>({sinpi, fast::sinpi, correct::sinpi}),
       .facts = Shape{.symmetry = {Odd}, .range = kWithinOne, .identityOrder = 0, .domain = HalfTurns,
                      .reach = 0x1p54, .period = 0.25, .everyday = {-10, 10}},
       .derivatives = {"pi * cospi(x)"},
       .routines = {"sinpi", "sinpi", "?sinpi"}},
      {.name = "cospi", .opName = "ulpine.cospi", .definition = "cos(pi x)",
       .candidates = ofOneOperand<Unary>({cospi, fast::cospi, correct::cospi}),
       .facts = Shape{.symmetry = {Even}, .range = kWithinOne, .identityOrder = 0, .domain = HalfTurns,
                      .reach = 0x1p54, .period = 0.25, .everyday = {-10, 10}},
       .derivatives = {"-pi * sinpi(x)"},
       .routines = {"cospi", "cospi", "?cospi"}},
      {.name = "sincospi", .opName = "ulpine.sincospi", .definition = "sin(pi x) and cos(pi x)",
       .candidates = ofOneOperand<SinCos(Float)>({sincospi, fast::sincospi, correct::sincospi}),
       .facts = Shape{.symmetry = {Odd, Even}, .range = kWithinOne, .identityOrder = 0, .domain = HalfTurns,
                      .reach = 0x1p54, .period = 0.25, .everyday = {-10, 10}},
       .derivatives = {"pi * cospi(x)", "-pi * sinpi(x)"},
       .routines = {"sincospi", "sincospi", "", "sincospi"},
       .resultNames = {"sin", "cos"}},
      {.name = "tanpi", .opName = "ulpine.tanpi", .definition = "tan(pi x)",
       .candidates = ofOneOperand<Unary>({tanpi, fast::tanpi, correct::tanpi}),
       .facts = Shape{.symmetry = {Odd}, .range = kAnyNumber, .identityOrder = 0, .domain = HalfTurns,
                      .reach = 0x1p54, .period = 0.125, .everyday = {-10, 10}},
       .derivatives = {"pi * fma(tanpi(x), tanpi(x), 1)"},
       .routines = {"", "tanpi", "?tanpi"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
