//===- Activation.h - What the gated activations share --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_SHARED_ACTIVATION_H
#define ULPINE_LIB_FUNCTIONS_SHARED_ACTIVATION_H

#include "Shared/FloatBits.h"

namespace ulpine::recipes {

/// `y`, except near 0, where x times a gate of 1/2 is x / 2 and a little more.
/// This keeps the sign of zero, and spares the formula its subnormals.
inline Float withHalfSlopeAtZero(Float x, Float y) {
  Float half = 0.5 * x;
  // Half a narrow subnormal can be a tie, which the little more must break.
  if (precision().format->isNarrow())
    half = x * select(x < 0, 0.5 - 0x1p-16, 0.5 + 0x1p-16);
  double tiny = precision().format->isNarrow() ? 0x1p-14 : 0x1p-60;
  return select(abs(x) < tiny, half, y);
}

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_SHARED_ACTIVATION_H
