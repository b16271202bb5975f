//===- Tiny.h - Functions that are linear near 0 --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_SHARED_TINY_H
#define ULPINE_LIB_FUNCTIONS_SHARED_TINY_H

#include "Shared/FloatBits.h"

namespace ulpine::recipes {

inline double tinyOperand() { return byType(0x1p-70, 0x1p-900); }

/// `linear(a)` for a >= 0. A tiny `a` is scaled up and its result down, so that
/// no low word underflows on the way.
inline Float liftedIfTiny(Path &path, Float a,
                          const std::function<Float(Float)> &linear) {
  if (!hasFullRange())
    return linear(a);
  double lift = byType(0x1p40, 0x1p200);
  Bool isTiny = a < tinyOperand();
  path.expect(!isTiny);
  Float y = linear(path.select(isTiny, a * lift, a));
  return path.select(isTiny, y * (1 / lift), y);
}

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_SHARED_TINY_H
