//===- Format.h - The number formats that users compute in ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_NOTATION_FORMAT_H
#define ULPINE_NOTATION_FORMAT_H

#include "ulpine/Notation/Graph.h"

#include <span>
#include <string_view>

namespace ulpine {

struct Format {
  /// What the format keeps in place of ordinary numbers.
  enum class Specials : uint8_t {
    Ieee,         ///< Infinities, NaNs and two zeros.
    NaNOnly,      ///< No infinity. A magnitude of all ones is NaN.
    UnsignedZero, ///< No infinity. The pattern of -0 is NaN.
    PowersOfTwo,  ///< No sign, zero or infinity. All ones is NaN.
    None,         ///< Numbers alone. It saturates, and NaN becomes -0.
  };

  std::string_view name; ///< As MLIR spells it.
  unsigned width;
  unsigned digits; ///< Bits of precision, the hidden one included.
  int minExponent; ///< Of the smallest normal number.
  Specials specials;

  bool isNarrow() const { return width < 32; }
  /// The type in which a graph takes and returns this format. Fewer than 8 bits
  /// lie at the low end of a byte.
  LaneType carrier() const;
  uint64_t signBit() const;
  uint64_t largestBits() const;
  uint64_t nanBits() const;
  /// What a positive result too large for the format becomes.
  uint64_t overflowBits() const;

  /// `bits`, with every NaN made the same.
  uint64_t canonical(uint64_t bits) const;
  double decode(uint64_t bits) const;
  /// Rounds to nearest, ties to even.
  uint64_t encode(double value) const;
};

inline constexpr Format kF64{"f64", 64, 53, -1022, Format::Specials::Ieee};
inline constexpr Format kF32{"f32", 32, 24, -126, Format::Specials::Ieee};
inline constexpr Format kF16{"f16", 16, 11, -14, Format::Specials::Ieee};
inline constexpr Format kBF16{"bf16", 16, 8, -126, Format::Specials::Ieee};

std::span<const Format *const> allFormats();
const Format *findFormat(std::string_view name);
/// The format of a floating-point `type`.
const Format &formatOf(LaneType type);

} // namespace ulpine

#endif // ULPINE_NOTATION_FORMAT_H
