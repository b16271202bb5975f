//===- Tail.h - The shape of a Gaussian tail ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_GAUSSIAN_TAIL_H
#define ULPINE_LIB_FUNCTIONS_GAUSSIAN_TAIL_H

#include "Exponential/Reduction.h"

namespace ulpine::recipes {

/// r^power exp(intercept + r - decay a^2) (1 + correction(r - centre)), where
/// r = 1 / (stretch a + offset).
struct GaussianTail {
  const Words &shape;
  const Polynomial &correction;
  double power = 1;

  /// The tail underflows from here on.
  double end() const { return shape[5]; }

  /// The tail at 0 <= a <= end(), as the power of `r` times `exponential`.
  struct Factors {
    Float r;
    ExpParts exponential;
  };
  Factors at(Float a) const;
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GAUSSIAN_TAIL_H
