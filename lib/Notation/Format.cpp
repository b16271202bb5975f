//===- Format.cpp - The number formats that users compute in --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Notation/Format.h"

#include <algorithm>
#include <bit>
#include <cmath>

using namespace ulpine;
using enum Format::Specials;

std::span<const Format *const> ulpine::allFormats() {
  static constexpr std::array<Format, 11> kBytes = {{
      {"f8E5M2", 8, 3, -14, Ieee},
      {"f8E4M3", 8, 4, -6, Ieee},
      {"f8E3M4", 8, 5, -2, Ieee},
      {"f8E4M3FN", 8, 4, -6, NaNOnly},
      {"f8E5M2FNUZ", 8, 3, -15, UnsignedZero},
      {"f8E4M3FNUZ", 8, 4, -7, UnsignedZero},
      {"f8E4M3B11FNUZ", 8, 4, -10, UnsignedZero},
      {"f8E8M0FNU", 8, 1, -127, PowersOfTwo},
      {"f6E2M3FN", 6, 4, 0, None},
      {"f6E3M2FN", 6, 3, -2, None},
      {"f4E2M1FN", 4, 2, 0, None},
  }};
  static const std::vector<const Format *> formats = [] {
    std::vector<const Format *> all = {&kF32, &kF64, &kF16, &kBF16};
    for (const Format &format : kBytes)
      all.push_back(&format);
    return all;
  }();
  return formats;
}

const Format *ulpine::findFormat(std::string_view name) {
  for (const Format *format : allFormats())
    if (format->name == name)
      return format;
  return nullptr;
}

const Format &ulpine::formatOf(LaneType type) {
  if (type == LaneType::F16)
    return kF16;
  return type == LaneType::F32 ? kF32 : kF64;
}

LaneType Format::carrier() const {
  return !isNarrow() || this == &kF16 ? floatOfWidth(width)
                                      : integerOfWidth(std::max(width, 8U));
}

uint64_t Format::signBit() const {
  return specials == PowersOfTwo ? 0 : uint64_t(1) << (width - 1);
}

uint64_t Format::overflowBits() const {
  if (specials == None)
    return lowBits(width - 1);
  return specials == Ieee ? lowBits(width - 1) - lowBits(digits - 1)
                          : nanBits();
}

uint64_t Format::largestBits() const {
  return overflowBits() - (specials != None);
}

uint64_t Format::nanBits() const {
  if (specials == Ieee)
    return lowBits(width - 1) - lowBits(digits - 2);
  if (specials == UnsignedZero || specials == None)
    return signBit();
  return lowBits(width) - signBit();
}

uint64_t Format::canonical(uint64_t bits) const {
  return std::isnan(decode(bits)) ? nanBits() : bits;
}

double Format::decode(uint64_t bits) const {
  if (width == 64)
    return std::bit_cast<double>(bits);
  if (width == 32)
    return std::bit_cast<float>(uint32_t(bits));
  if (bits == nanBits() && specials != None)
    return NAN;
  if (specials == PowersOfTwo)
    return std::ldexp(1.0, int(bits) + minExponent);

  double sign = bits & signBit() ? -1 : 1;
  uint64_t magnitude = bits & ~signBit();
  if (magnitude > largestBits())
    return specials == Ieee && magnitude == overflowBits()
               ? sign * INFINITY
               : std::copysign(NAN, sign);
  // Subnormals share the spacing of the first normal binade.
  int binade = std::max(int(magnitude >> (digits - 1)) - 1, 0);
  uint64_t significand = magnitude - (uint64_t(binade) << (digits - 1));
  return sign * std::ldexp(double(significand),
                           binade + minExponent - int(digits - 1));
}

uint64_t Format::encode(double value) const {
  if (width == 64)
    return std::bit_cast<uint64_t>(value);
  if (width == 32)
    return std::bit_cast<uint32_t>(float(value));
  if (std::isnan(value) || (specials == PowersOfTwo && value < 0))
    return nanBits();

  uint64_t magnitude = overflowBits();
  if (std::isfinite(value)) {
    int exponent = std::max(std::ilogb(value), minExponent);
    auto significand = uint64_t(std::nearbyint(
        std::ldexp(std::fabs(value), int(digits - 1) - exponent)));
    uint64_t rounded =
        (uint64_t(exponent - minExponent) << (digits - 1)) + significand;
    // Without a zero, the pattern 0 is the smallest power of two.
    if (specials == PowersOfTwo && rounded != 0)
      --rounded;
    magnitude = std::min(magnitude, rounded);
  }
  if (specials == UnsignedZero && magnitude == 0)
    return 0;
  return magnitude | (std::signbit(value) ? signBit() : 0);
}
