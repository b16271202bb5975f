//===- FastRecipes.h - The formulas of the cheaper tiers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_RECIPES_FASTRECIPES_H
#define ULPINE_RECIPES_FASTRECIPES_H

#include "ulpine/Recipes/Recipes.h"

/// Each is right on the whole domain: within 4 ulp in f32 and f64, and faithful
/// in f16 and bf16. It uses the estimates of the current `Tier`.
namespace ulpine::recipes::fast {

Float exp(Float x);
Float exp2(Float x);
Float exp10(Float x);
Float expm1(Float x);

Float log(Float x);
Float log2(Float x);
Float log10(Float x);
Float log1p(Float x);

Float sin(Float x);
Float cos(Float x);
SinCos sincos(Float x);
Float tan(Float x);
Float sinpi(Float x);
Float cospi(Float x);
SinCos sincospi(Float x);
Float tanpi(Float x);

Float asin(Float x);
Float acos(Float x);
Float atan(Float x);
Float atan2(Float y, Float x);

Float sinh(Float x);
Float cosh(Float x);
Float tanh(Float x);
Float asinh(Float x);
Float acosh(Float x);
Float atanh(Float x);

Float erf(Float x);
Float erfc(Float x);

Float cbrt(Float x);
Float rsqrt(Float x);
Float hypot(Float x, Float y);
Float pow(Float x, Float y);
/// `n` is as wide as the working type.
Float powi(Float x, Int n);

Float sigmoid(Float x);
Float silu(Float x);
Float softplus(Float x);
Float gelu(Float x);
Float geluTanh(Float x);
Float quickGelu(Float x);

} // namespace ulpine::recipes::fast

#endif // ULPINE_RECIPES_FASTRECIPES_H
