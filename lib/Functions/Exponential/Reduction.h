//===- Reduction.h - The core of exp and its relatives --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_EXPONENTIAL_REDUCTION_H
#define ULPINE_LIB_FUNCTIONS_EXPONENTIAL_REDUCTION_H

#include "Shared/FloatBits.h"
#include "Shared/Pair.h"

namespace ulpine::recipes {

/// exp is 0 and infinite beyond these, and normal within the last.
inline double expUnderflows() { return byType(-105, -747); }
inline double expOverflows() { return byType(90, 711); }
inline double expStaysNormal() { return byType(86, 707); }

/// x = n ln(2) + r, where |r| <= ln(2) / 2.
struct ReducedByLn2 {
  Int n;
  Pair r;
};

/// |x.lo| is below 1/8.
ReducedByLn2 reduceByLn2(Pair x);

/// exp(r) and 2^r on the reduced range, within 0.9 ulp.
Float expOfReduced(Float r);
Float exp2OfReduced(Float r);

/// e^x = 2^n (1 + head + tail), good to about a tenth of an ulp.
struct ExpParts {
  Int n;
  Float head, tail;

  /// factor * e^x / 2^n. The low word is not normalised.
  Pair times(Pair factor) const;
  /// 2^-n, but no less than the smallest normal number. The shortcut must
  /// expect that it is normal.
  Float inverseScale(const Path &path) const;
  /// e^x / 2^n + power, for a power of two of either sign. A power so large
  /// that its ulp exceeds 2 swallows the rest.
  Pair plus(Float power) const;
};

ExpParts expParts(Pair x);

/// The parts of e^x (1 + small), where x.lo^2 is negligible and |small| is
/// below 1/16. The polynomial waits for neither.
ExpParts expPartsTimesOnePlus(Pair x, Float small);

/// x, but no further out than where e^x has underflowed or overflowed.
Float clampForExp(const Path &path, Float x);

/// e^x for any x, with the shortcut's expectation.
Float expOfPair(Path &path, Pair x);

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_EXPONENTIAL_REDUCTION_H
