//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Derivatives/Formulas.h"

namespace ulpine::recipes {

// Where one crosses zero, its period makes the samples aim there.
Records recordsOfDerivatives() {
  // clang-format off
  return {
      {.name = "tanh_grad", .opName = "ulpine.tanh_grad", .definition = "1 - tanh(x)^2",
       .candidates = ofOneOperand<Unary>({tanhGrad, nullptr, correct::tanhGrad}),
       .facts = Shape{.symmetry = {Even}, .range = {0, 1}, .identityOrder = 0, .domain = Numbers,
                      .reach = 375, .period = kHalfLn2 / 2, .everyday = {-5, 5}},
       .derivatives = {"-2 * tanh(x) * tanh_grad(x)"},
       .routines = {}},
      {.name = "erf_grad", .opName = "ulpine.erf_grad", .definition = "2 e^(-x^2) / sqrt(pi)",
       .candidates = ofOneOperand<Unary>({erfGrad, nullptr, correct::erfGrad}),
       .facts = Shape{.symmetry = {Even}, .range = {0, 2}, .identityOrder = 0, .domain = Numbers,
                      .reach = 28, .period = 0.5, .everyday = {-5, 5}},
       .derivatives = {"-2 * x * erf_grad(x)"},
       .routines = {}},
      {.name = "sigmoid_grad", .opName = "ulpine.sigmoid_grad", .definition = "sigmoid(x) sigmoid(-x)",
       .candidates = ofOneOperand<Unary>({sigmoidGrad, nullptr, correct::sigmoidGrad}),
       .facts = Shape{.symmetry = {Even}, .range = {0, 1}, .identityOrder = 0, .domain = Numbers,
                      .reach = 750, .period = kHalfLn2, .everyday = {-5, 5}},
       .derivatives = {"-tanh(0.5 * x) * sigmoid_grad(x)"},
       .routines = {}},
      {.name = "silu_grad", .opName = "ulpine.silu_grad", .definition = "The derivative of silu",
       .candidates = ofOneOperand<Unary>({siluGrad, nullptr, correct::siluGrad}),
       .facts = Shape{.symmetry = {None}, .range = {-1, 2}, .identityOrder = 0, .domain = Numbers,
                      .reach = 760, .period = 1.2784645427610737 / 4, .everyday = {-5, 5}},
       .derivatives = {"sigmoid_grad(x) * (2 - x * tanh(0.5 * x))"},
       .routines = {}},
      {.name = "gelu_grad", .opName = "ulpine.gelu_grad", .definition = "The derivative of gelu",
       .candidates = ofOneOperand<Unary>({geluGrad, nullptr, correct::geluGrad}),
       .facts = Shape{.symmetry = {None}, .range = {-1, 2}, .identityOrder = 0, .domain = Numbers,
                      .reach = 40, .period = 0.7517915246935645 / 2, .everyday = {-5, 5}},
       .derivatives = {},
       .routines = {}},
      {.name = "gelu_tanh_grad", .opName = "ulpine.gelu_tanh_grad", .definition = "The derivative of gelu_tanh",
       .candidates = ofOneOperand<Unary>({geluTanhGrad, nullptr, correct::geluTanhGrad}),
       .facts = Shape{.symmetry = {None}, .range = {-1, 2}, .identityOrder = 0, .domain = Numbers,
                      .reach = 23, .period = 0.7524614220710163 / 2, .everyday = {-5, 5}},
       .derivatives = {},
       .routines = {}},
      {.name = "quick_gelu_grad", .opName = "ulpine.quick_gelu_grad", .definition = "The derivative of quick_gelu",
       .candidates = ofOneOperand<Unary>({quickGeluGrad, nullptr, correct::quickGeluGrad}),
       .facts = Shape{.symmetry = {None}, .range = {-1, 2}, .identityOrder = 0, .domain = Numbers,
                      .reach = 450, .period = 0.751154255441289 / 4, .everyday = {-5, 5}},
       .derivatives = {"1.702 * sigmoid_grad(1.702 * x) * (2 - 1.702 * x * tanh(0.851 * x))"},
       .routines = {}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
