//===- Tail.h - The shape of a Gaussian tail ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_GAUSSIAN_TAIL_H
#define ULPINE_LIB_FUNCTIONS_GAUSSIAN_TAIL_H

#include "Exponential/Reduction.h"

namespace ulpine::recipes {

/// r^power exp(intercept + slope r + P(r - 1) - decay a^2), where
/// r = 1 / (stretch a + 1/2).
struct GaussianTail {
  const Words &shape;
  const Polynomial &exponent;
  double power = 1;

  /// The tail underflows from here on.
  double end() const { return shape[2]; }

  /// The tail at 0 <= a <= end(), as the power of `r` times `exponential`.
  struct Factors {
    Float r;
    ExpParts exponential;
  };
  Factors at(Float a) const;
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GAUSSIAN_TAIL_H
