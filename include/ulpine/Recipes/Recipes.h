//===- Recipes.h - The formula of each math function ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_RECIPES_RECIPES_H
#define ULPINE_RECIPES_RECIPES_H

#include "ulpine/Notation/Notation.h"

#include <utility>

/// Each recipe is right on the whole domain, in the current `Precision`.
namespace ulpine::recipes {

using notation::Bool;
using notation::Float;
using notation::Int;

using SinCos = std::pair<Float, Float>;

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

// These are exact, or rounded once as IEEE 754 says.
Float round(Float x);
Float withSignOf(Float magnitude, Float sign);
Float clampBetween(Float x, Float low, Float high);
Float fusedMultiplyAdd(Float a, Float b, Float c);
Float fmod(Float x, Float y);
Bool isInfinite(Float x);
Bool isFinite(Float x);
Bool isNormal(Float x);

/// A value of `format`, given in its carrier, in the working type.
Float widen(const Format &format, NodeId carried);
/// Rounds to `format`, to nearest, and returns its carrier.
/// `isRepresentable` promises that nothing needs rounding.
NodeId narrow(const Format &format, Float value, bool isRepresentable);
/// What `roundToBrainFloat` gives, in integer arithmetic.
notation::Int narrowAnyToBrainFloat(Float value);

} // namespace ulpine::recipes

#endif // ULPINE_RECIPES_RECIPES_H
