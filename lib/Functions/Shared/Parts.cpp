//===- Parts.cpp - Vendor routines that have no op ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Functions/Parts.h"

#include "Exact/Formulas.h"
#include "Generated/Trig.h"
#include "Shared/FloatBits.h"
#include "ulpine/Functions/Conversions.h"

namespace ulpine::recipes {

static Int int32(int32_t value) { return resize(value, LaneType::I32); }
static Bool isOrdinary(Float x) { return (abs(x) > 0) & isFinite(x); }
static Bool isOddNumber(Float whole) {
  return !(roundEven(0.5 * whole) == 0.5 * whole);
}

std::pair<Float, Int> frexp(Float x) {
  Bool isSubnormal = abs(x) < smallestNormal();
  Int bits = bitsOf(select(isSubnormal, x * twoTo(fractionBits()), x));
  Int exponent = ((bits & ~signMask()) >> fractionBits()) -
                 selectInt(isSubnormal, exponentBias() - 1 + fractionBits(),
                           exponentBias() - 1);
  Float fraction =
      fromBits((bits & (signMask() | lowBits(fractionBits()))) | bitsOf(0.5));
  return {select(isOrdinary(x), fraction, x),
          selectInt(isOrdinary(x), resize(exponent, LaneType::I32), 0)};
}

static Int clampInt(Int a, int reach) {
  return selectInt(lessSigned(a, -reach), -reach, atMostInt(a, reach));
}

Float ldexp(Float x, Int n) {
  auto [fraction, exponent] = frexp(x);
  Int total = exponent + clampInt(n, 4 * exponentBias());
  return select(
      isOrdinary(x),
      scale(fraction, clampInt(total, exponentBias() + fractionBits() + 4)), x);
}

Float logb(Float x) {
  return select(isOrdinary(x), toFloat(frexp(x).second - 1),
                select(x == 0, -kInfinity, abs(x)));
}

template <int32_t ForNaN> Int ilogb(Float x) {
  Int special = selectInt(isNaN(x), ForNaN,
                          selectInt(x == 0, INT32_MIN, int32(INT32_MAX)));
  return selectInt(isOrdinary(x), frexp(x).second - 1, special);
}
template Int ilogb<INT32_MIN>(Float);
template Int ilogb<INT32_MAX>(Float);

std::pair<Float, Float> modf(Float x) {
  return {copySign(select(isInfinite(x), 0, x - trunc(x)), x), trunc(x)};
}

std::pair<Float, Float> fract(Float x) {
  double belowOne = 1 - twoTo(-int(precision().format->digits));
  return {select(isInfinite(x), 0, atMost(x - floor(x), belowOne)), floor(x)};
}

template <int Bits> std::pair<Float, Int> remquo(Float x, Float y) {
  // A multiple that overflows is still larger than any x, as it should be.
  Float b = abs(y), rest = fmod(abs(x), (1 << Bits) * b);
  Int quotient = int32(0);
  for (int multiple = 1 << (Bits - 1); multiple != 0; multiple /= 2) {
    Bool fits = rest >= multiple * b;
    rest = select(fits, rest - multiple * b, rest);
    quotient = selectInt(fits, quotient + multiple, quotient);
  }
  Bool roundsUp =
      (rest > b - rest) | ((rest == b - rest) & ((quotient & 1) == 1));
  quotient = selectInt(roundsUp, quotient + 1, quotient) & lowBits(Bits);
  return {timesSignOf(select(roundsUp, rest - b, rest), x),
          selectInt(isNegative(x) ^ isNegative(y), 0 - quotient, quotient)};
}

template std::pair<Float, Int> remquo<1>(Float, Float);
template std::pair<Float, Int> remquo<3>(Float, Float);
template std::pair<Float, Int> remquo<7>(Float, Float);

Float nextAfter(Float x, Float toward) {
  const Format &format = *precision().format;
  auto stepped = [&](int step) {
    Int bits =
        bitsOf(Float::ofNode(narrow(format, x, /*isRepresentable=*/true)));
    return widen(format, fromBits(bits + step).getNode());
  };
  Float next = select((toward > x) ^ (x < 0), stepped(1), stepped(-1));
  next = select(x == 0, copySign(format.decode(1), toward), next);
  return select(isNaN(x) | isNaN(toward), kNaN,
                select(x == toward, toward, next));
}

Float fdim(Float x, Float y) { return select(x <= y, 0, x - y); }
Float saturate(Float x) { return select(x > 0, atMost(x, 1), 0); }
Bool hasSignBit(Float x) { return isNegative(x); }

Int classify(Float x) {
  Int finite = selectInt(x == 0, 2, selectInt(isNormal(x), 4, int32(3)));
  return selectInt(isNaN(x), 0, selectInt(isInfinite(x), 1, finite));
}

Float nearestRsqrt(Float x) {
  return convert(1 / sqrt(convert(x, LaneType::F64)), LaneType::F32);
}

Int toSaturatedInt(Float whole, LaneType type, bool isSigned) {
  int width = int(bitWidth(type));
  double half = twoTo(width - 1), lowest = isSigned ? -half : 0,
         past = lowest + 2 * half;
  uint64_t top = uint64_t(1) << (width - 1);
  // An unsigned number is converted less its top bit.
  Bool hasTop = whole >= half;
  Float inRange = select((whole >= lowest) & (whole < past), whole, 0);
  Int value = toInt(isSigned ? inRange
                             : select(inRange >= half, inRange - half, inRange),
                    type);
  if (!isSigned)
    value = selectInt(hasTop, value | top, value);
  value = selectInt(whole >= past, isSigned ? top - 1 : lowBits(width), value);
  value = selectInt(whole < lowest, isSigned ? top : 0, value);
  return selectInt(isNaN(whole), isDouble() || width == 64 ? top : 0, value);
}

Float angleForSinpi(Float x) {
  Float n = roundEven(x), rest = x - n;
  Float angle = select(isOddNumber(n), -rest, rest) * (2 * kHalfPi[0]);
  return select(rest == 0, copySign(0, x), angle);
}

Float angleForCospi(Float x) {
  Float n = roundEven(x), rest = abs(x - n);
  return select(isOddNumber(n), rest - 0.5, 0.5 - rest) * (2 * kHalfPi[0]);
}

Float inHalfTurns(Float radians) {
  // The op has rounded its right angle to the user's format.
  const Format &format = *precision().format;
  return radians / format.decode(format.encode(2 * kHalfPi[0]));
}

Float restrictToPowr(Float power, Float x, Float y) {
  Bool isIndefinite = ((y == 0) & !isOrdinary(x)) | ((x == 1) & !isFinite(y));
  return select((x < 0) | isIndefinite, kNaN, abs(power));
}

std::pair<Float, Int> withGammaSign(Float logGamma, Float x) {
  Bool isMinus = (isNegative(x) & (x == 0)) |
                 ((x < 0) & (floor(x) < x) & isOddNumber(floor(x)));
  return {logGamma, selectInt(isMinus, -1, int32(1))};
}

Int reverseBits(Int x) {
  for (unsigned span = 1; span < bitWidth(x.getType()); span *= 2) {
    uint64_t lowHalves = ~uint64_t(0) / ((uint64_t(1) << span) + 1);
    x = ((x >> span) & lowHalves) | ((x & lowHalves) << span);
  }
  return x;
}

Int permuteBytes(Int low, Int high, Int selector) {
  Int bytes = (resize(high, LaneType::I64) << 32) | resize(low, LaneType::I64);
  Int result = int32(0);
  for (int i = 0; i < 4; ++i) {
    Int index = resize((selector >> 4 * i) & 7, LaneType::I64);
    result = result |
             ((resize(bytes >> (index << 3), LaneType::I32) & 0xff) << 8 * i);
  }
  return result;
}

} // namespace ulpine::recipes
