//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Logistic/Formulas.h"

namespace ulpine::recipes {

Records recordsOfLogistic() {
  // clang-format off
  return {
      {.name = "sigmoid", .opName = "ulpine.sigmoid", .definition = "1 / (1 + e^-x)",
       .candidates = ofOneOperand<Unary>({sigmoid, fast::sigmoid, correct::sigmoid, pairs::sigmoid, brain::sigmoid}),
       .facts = Shape{.symmetry = {None}, .range = {0, 1}, .identityOrder = 0, .domain = Numbers,
                      .reach = 750, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"sigmoid_grad(x)"},
       .routines = {}},
      {.name = "silu", .opName = "ulpine.silu", .definition = "x sigmoid(x)",
       .candidates = ofOneOperand<Unary>({silu, fast::silu, correct::silu, pairs::silu, brain::silu}),
       .facts = Shape{.symmetry = {None}, .range = {-1, kInfinity}, .identityOrder = 0, .domain = Numbers,
                      .reach = 760, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"silu_grad(x)"},
       .routines = {}},
      {.name = "softplus", .opName = "ulpine.softplus", .definition = "log(1 + e^x)",
       .candidates = ofOneOperand<Unary>({softplus, fast::softplus, correct::softplus, nullptr, brain::softplus}),
       .facts = Shape{.symmetry = {None}, .range = kNoNegatives, .identityOrder = 0, .domain = Numbers,
                      .reach = 750, .period = kHalfLn2, .everyday = {-10, 10}},
       .derivatives = {"sigmoid(x)"},
       .routines = {}},
      {.name = "gelu_tanh", .opName = "ulpine.gelu_tanh", .definition = "x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2",
       .candidates = ofOneOperand<Unary>({geluTanh, fast::geluTanh, correct::geluTanh, nullptr, brain::geluTanh}),
       .facts = Shape{.symmetry = {None}, .range = {-1, kInfinity}, .identityOrder = 0, .domain = Numbers,
                      .reach = 23, .period = 0.5, .everyday = {-5, 5}},
       .derivatives = {"gelu_tanh_grad(x)"},
       .routines = {}},
      {.name = "quick_gelu", .opName = "ulpine.quick_gelu", .definition = "x sigmoid(1.702 x)",
       .candidates = ofOneOperand<Unary>({quickGelu, fast::quickGelu, correct::quickGelu, nullptr, brain::quickGelu}),
       .facts = Shape{.symmetry = {None}, .range = {-1, kInfinity}, .identityOrder = 0, .domain = Numbers,
                      .reach = 450, .period = kHalfLn2 / 1.702, .everyday = {-10, 10}},
       .derivatives = {"quick_gelu_grad(x)"},
       .routines = {}},
      {.name = "logaddexp", .opName = "ulpine.logaddexp", .definition = "log(e^x + e^y)",
       .candidates = ofTwoOperands(formulaOf(logaddexp)),
       .facts = Shape{.symmetry = {None}, .range = kAnyNumber, .identityOrder = 0, .domain = Numbers,
                      .reach = 750, .period = kHalfLn2, .everyday = {-10, 10},
                      .errorFloor = {"min(1, -4 max(x, y))", "min(1, -4 max(x, y))"},
                      .roundsNarrowCorrectly = true},
       .derivatives = {"sigmoid(where((x == y) & isinf(x), 0, x - y))",
                       "sigmoid(where((x == y) & isinf(x), 0, y - x))"},
       .routines = {}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
