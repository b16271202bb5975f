//===- FastRoots.cpp - Cheaper roots and powers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Generated/FastLog.h"
#include "Roots/Formulas.h"
#include "Shared/FastArithmetic.h"

namespace ulpine::recipes::fast {

/// The cube root of a normal x, from a guess r at |x|^(-1/3).
static Float cubeRootOfNormal(Float x) {
  Float a = abs(x);
  if (hasEstimates()) {
    Float r =
        estimate(Estimate::Exp2, estimate(Estimate::Log2, a) * (-1.0 / 3));
    Float root = x * r * r;
    return isSixteenBits()
               ? root
               : fma(root * (-2.0 / 3), fma(abs(root), r, -1), root);
  }
  // A third of the bits is about a third of the logarithm. The offset centres
  // the error.
  constexpr double kOne = 127 * 0x1p23, kOffset = 0.0662 * 0x1p23;
  Float r =
      fromBits(toInt(fma(toFloat(bitsOf(a)), -1.0 / 3, kOne * 4 / 3 - kOffset),
                     LaneType::I32));
  Float root = x * r * r, miss = fma(abs(root), r, -1);
  return fma(root * miss, evaluate(kFastCbrt, miss), root);
}

Float cbrt(Float x) {
  // In f64 a longer polynomial would cost what the default's Newton step does.
  if (isDouble())
    return recipes::cbrt(x);
  return withShortcut([&](Path &path) {
    path.expect(isFiniteFrom(smallestNormal(), abs(x)));
    Path lifts = path.onlyIf(admitsSubnormals());
    Bool isSubnormal = abs(x) < smallestNormal();
    Float y = cubeRootOfNormal(lifts.select(isSubnormal, x * 0x1p24, x));
    y = lifts.select(isSubnormal, roundedProduct(y, 0x1p-8), y);
    // Zeros and infinities are their own doubles.
    return path.select(admitsSubnormals()
                           ? !(abs(2 * x) > abs(x))
                           : !isFiniteFrom(smallestNormal(), abs(x)),
                       x, y);
  });
}

Float rsqrt(Float x) {
  if (!trustsEstimates())
    return 1 / sqrt(x);
  Path lifts = Path::always().onlyIf(admitsSubnormals());
  Bool isSubnormal = x < smallestNormal();
  Float y = estimate(Estimate::Rsqrt, lifts.select(isSubnormal, x * 0x1p24, x));
  return lifts.select(isSubnormal, roundedProduct(y, 0x1p12), y);
}

/// An estimate's root gets a Newton step, so that hypot(x, 0) is |x|.
static Float rootOfSum(Float sum) {
  if (!trustsEstimates() || isSixteenBits())
    return roughRoot(sum);
  Float inverse =
      estimate(Estimate::Rsqrt, atLeastIfNumber(sum, smallestNormal()));
  Float root = sum * inverse;
  return fma(fma(-root, root, sum), 0.5 * inverse, root);
}

Float hypot(Float x, Float y) {
  return withShortcut([&](Path &path) {
    Float sum = fma(x, x, y * y), result = rootOfSum(sum);
    double tiny = byType(0x1p-80, 0x1p-900);
    path.expect(isFiniteFrom(tiny, sum));
    if (path.isGeneral() && hasFullRange()) {
      Float factor =
          select(sum < tiny, byType(0x1p100, 0x1p700),
                 select(sum < kInfinity, 1, byType(0x1p-70, 0x1p-600)));
      Float a = x * factor, b = y * factor;
      result = roundedProduct(rootOfSum(fma(a, a, b * b)) * (1 + flushMargin()),
                              crudeInverse(factor));
    }
    // An infinity wins even over a NaN.
    return path.onlyIf(admitsInfinities())
        .select((abs(x) == kInfinity) | (abs(y) == kInfinity), kInfinity,
                result);
  });
}

} // namespace ulpine::recipes::fast
