//===- Parts.h - Vendor routines that have no op --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_FUNCTIONS_PARTS_H
#define ULPINE_FUNCTIONS_PARTS_H

#include "ulpine/Notation/Notation.h"

/// Raising writes these out as `arith` and `math` ops. They follow C, or else
/// the manual of the library that has them.
namespace ulpine::recipes {

using notation::Bool;
using notation::Float;
using notation::Int;

// Exponents and quotients are 32 bits wide.
std::pair<Float, Int> frexp(Float x);
Float ldexp(Float x, Int n);
Float logb(Float x);
/// `ForNaN` is the result for NaN, on which the libraries differ.
template <int32_t ForNaN> Int ilogb(Float x);
/// The fraction, then the whole part.
std::pair<Float, Float> modf(Float x);
std::pair<Float, Float> fract(Float x);
/// The IEEE remainder, and the sign and low `Bits` of its quotient.
template <int Bits> std::pair<Float, Int> remquo(Float x, Float y);
Float nextAfter(Float x, Float toward);
/// Halves go away from zero.
Float round(Float x);
Float fdim(Float x, Float y);
Float saturate(Float x);
Bool hasSignBit(Float x);
/// OCML's numbering: NaN, infinite, zero, subnormal, normal.
Int classify(Float x);
/// Correctly rounded, for f32.
Float nearestRsqrt(Float x);
/// Converts a whole number as PTX does: out of range it saturates.
Int toSaturatedInt(Float whole, LaneType type, bool isSigned);

/// Angles whose sines are sinpi(x) and cospi(x), reduced without error.
Float angleForSinpi(Float x);
Float angleForCospi(Float x);

// These finish the result of an op, which comes first.
Float inHalfTurns(Float radians);
Float restrictToPowr(Float power, Float x, Float y);
std::pair<Float, Int> withGammaSign(Float logGamma, Float x);

Int reverseBits(Int x);
/// Picks four of the eight bytes of (high, low), one for each nibble.
Int permuteBytes(Int low, Int high, Int selector);

} // namespace ulpine::recipes

#endif // ULPINE_FUNCTIONS_PARTS_H
