//===- Records.cpp - The family's functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"
#include "Exact/Formulas.h"

namespace ulpine::recipes {

Records recordsOfExact() {
  using enum StockLowering;
  // clang-format off
  return {
      {.name = "sqrt", .opName = "math.sqrt", .definition = "The square root", .candidates = {{{}, formulaOf(notation::sqrt)}},
       .facts = Defined{.rounds = true, .stock = CpuAndAmd, .survivesWidening = true},
       .derivatives = {"0.5 * rsqrt(x)"},
       .routines = {"sqrt fsqrt_rn|dsqrt_rn", "sqrt ~!native_sqrt", "sqrt", "sqrt"}},
      {.name = "fma", .opName = "math.fma", .definition = "x y + z", .candidates = {{{}, formulaOf(fusedMultiplyAdd)}},
       .facts = Defined{.rounds = true, .stock = CpuAndAmd, .survivesWidening = false},
       .derivatives = {"y", "x", "1"},
       .routines = {"fma fmaf_rn|fma_rn fmaf_ieee_rn|", "+fma !fma_rte +mad +fmuladd", "fma", "fma"}},
      {.name = "abs", .opName = "math.absf", .definition = "The magnitude", .candidates = {{{}, formulaOf(notation::abs)}},
       .facts = Defined{.rounds = false, .stock = CpuAndAmd, .survivesWidening = true},
       .derivatives = {"where(x == 0, 0, copysign(1, x))"},
       .routines = {"fabs", "fabs", "fabs", "fabs"}},
      {.name = "copysign", .opName = "math.copysign", .definition = "x with the sign of y", .candidates = {{{}, formulaOf(withSignOf)}},
       .facts = Defined{.rounds = false, .stock = CpuAndAmd, .survivesWidening = true},
       .derivatives = {"where(x == 0, 0, copysign(1, x) * copysign(1, y))", "0"},
       .routines = {"copysign", "copysign", "copysign", "copysign"}},
      {.name = "ceil", .opName = "math.ceil", .definition = "Rounded up", .candidates = {{{}, formulaOf(notation::ceil)}},
       .facts = Defined{.rounds = false, .stock = Cpu, .survivesWidening = true},
       .derivatives = {"0"},
       .routines = {"ceil", "ceil", "ceil", "ceil"}},
      {.name = "floor", .opName = "math.floor", .definition = "Rounded down", .candidates = {{{}, formulaOf(notation::floor)}},
       .facts = Defined{.rounds = false, .stock = Cpu, .survivesWidening = true},
       .derivatives = {"0"},
       .routines = {"floor", "floor", "floor", "floor"}},
      {.name = "trunc", .opName = "math.trunc", .definition = "Rounded toward 0", .candidates = {{{}, formulaOf(notation::trunc)}},
       .facts = Defined{.rounds = false, .stock = CpuAndAmd, .survivesWidening = true},
       .derivatives = {"0"},
       .routines = {"trunc", "trunc", "trunc", "trunc"}},
      {.name = "round", .opName = "math.round", .definition = "Rounded, with ties away from 0", .candidates = {{{}, formulaOf(round)}},
       .facts = Defined{.rounds = false, .stock = CpuAndAmd, .survivesWidening = true},
       .derivatives = {"0"},
       .routines = {"round", "round", "round", "round"}},
      {.name = "roundeven", .opName = "math.roundeven", .definition = "Rounded, with ties to even", .candidates = {{{}, formulaOf(notation::roundEven)}},
       .facts = Defined{.rounds = false, .stock = CpuAndAmd, .survivesWidening = true},
       .derivatives = {"0"},
       .routines = {"rint nearbyint", "rint nearbyint", "roundeven rint nearbyint", "roundeven rint nearbyint"}},
      {.name = "clamp", .opName = "math.clampf", .definition = "maximum(minimum(x, z), y), so any NaN wins", .candidates = {{{}, formulaOf(clampBetween)}},
       .facts = Defined{.rounds = false, .stock = Nowhere, .survivesWidening = true},
       .derivatives = {"where((x >= y) & (x <= z), 1, 0)", "where((x < y) | (z < y), 1, 0)", "where((x > z) & (z >= y), 1, 0)"},
       .routines = {}},
      {.name = "fmod", .opName = "arith.remf", .definition = "x - y trunc(x / y)", .candidates = {{{}, formulaOf(fmod)}},
       .facts = Defined{.rounds = false, .stock = Nowhere, .survivesWidening = true},
       .derivatives = {"1", "-roundeven((x - fmod(x, y)) / y)"},
       .routines = {"fmod", "fmod", "fmod", "frem"}},
      {.name = "isnan", .opName = "math.isnan", .definition = "Whether x is NaN", .candidates = {{{}, formulaOf(notation::isNaN)}},
       .facts = Defined{.rounds = false, .stock = CpuAndAmd, .survivesWidening = true},
       .derivatives = {},
       .routines = {"isnanf|isnand", "isnan", "isnan"}},
      {.name = "isfinite", .opName = "math.isfinite", .definition = "Whether x is finite", .candidates = {{{}, formulaOf(isFinite)}},
       .facts = Defined{.rounds = false, .stock = CpuAndAmd, .survivesWidening = true},
       .derivatives = {},
       .routines = {"finitef|isfinited", "isfinite", "finite"}},
      {.name = "isinf", .opName = "math.isinf", .definition = "Whether x is infinite", .candidates = {{{}, formulaOf(isInfinite)}},
       .facts = Defined{.rounds = false, .stock = Nowhere, .survivesWidening = true},
       .derivatives = {},
       .routines = {"isinff|isinfd", "isinf", "isinf"}},
      {.name = "isnormal", .opName = "math.isnormal", .definition = "Whether x is normal", .candidates = {{{}, formulaOf(isNormal)}},
       .facts = Defined{.rounds = false, .stock = Nowhere, .survivesWidening = false},
       .derivatives = {},
       .routines = {"", "isnormal"}},
  };
  // clang-format on
}

} // namespace ulpine::recipes
