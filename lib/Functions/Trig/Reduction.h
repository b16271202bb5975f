//===- Reduction.h - Reduces an angle by right angles ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_TRIG_REDUCTION_H
#define ULPINE_LIB_FUNCTIONS_TRIG_REDUCTION_H

#include "Shared/FloatBits.h"
#include "Shared/Pair.h"

namespace ulpine::recipes {

/// The step of a reduction: pi / 2 or pi / 4.
enum class Sector : uint8_t { Quadrant, Octant };

/// An angle of `count` sectors plus r radians, with |r| about half a sector at
/// most. Only the low bits of `count` are right: two, or three in half turns.
struct ReducedAngle {
  Int count;
  Pair r;
};

/// For any a >= 0. An infinity or NaN gives NaN.
ReducedAngle reduceRadians(Float a, Sector sector);

/// From here on only `reduceHugeRadians` is precise enough.
inline double hugeAngle() { return byType(0x1p17, 0x1p32); }
ReducedAngle reduceHugeRadians(Float a, Sector sector);

/// `reduceRadians` for the angle pi * a.
ReducedAngle reduceHalfTurns(Path &path, Float a, Sector sector);

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_TRIG_REDUCTION_H
