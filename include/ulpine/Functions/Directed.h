//===- Directed.h - Arithmetic in any rounding direction ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_FUNCTIONS_DIRECTED_H
#define ULPINE_FUNCTIONS_DIRECTED_H

#include "ulpine/Notation/Notation.h"

/// Each result is IEEE 754's, on hardware that rounds to nearest.
namespace ulpine::directed {

using notation::Float;
using notation::Int;

/// `Odd` sets the last bit of an inexact result, so that it can be rounded
/// again.
enum class Direction : uint8_t { Nearest, TowardZero, Down, Up, Odd };

// These round to the format of the precision.
Float add(Direction direction, Float a, Float b);
Float multiply(Direction direction, Float a, Float b);
Float divide(Direction direction, Float a, Float b);
Float squareRoot(Direction direction, Float a);
/// To nearest, it serves f32 and f64 alone.
Float multiplyAdd(Direction direction, Float a, Float b, Float c);

Float toWhole(Direction direction, Float a);
// These take and give carriers.
NodeId convert(Direction direction, NodeId carried, const Format &from,
               const Format &to);
NodeId fromInteger(Direction direction, Int a, bool isSigned, const Format &to);

} // namespace ulpine::directed

#endif // ULPINE_FUNCTIONS_DIRECTED_H
