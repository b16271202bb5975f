//===- Variant.h - Which recipe of a function is meant --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_NOTATION_VARIANT_H
#define ULPINE_NOTATION_VARIANT_H

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace ulpine {

enum class Tier : uint8_t {
  Default, ///< The contract's accuracy.
  Fast,    ///< Within 4 ulp, or faithful in 16 bits; the same bits everywhere.
  Amd,     ///< As accurate as `Fast`, with that vendor's hardware estimates.
  Nvidia,
};

inline constexpr std::array<std::string_view, 4> kTierNames = {
    "default", "fast", "amd", "nvidia"};

/// What the user promises of an op's operands and results.
struct Assumptions {
  bool noNaNs = false;
  bool noInfinities = false;
  /// Subnormals need no care, and the hardware may flush them at any step.
  bool flushes = false;

  /// Whether a recipe made for these serves a user who promises `promised`.
  /// Only a recipe that was checked with flushing survives it.
  bool followFrom(const Assumptions &promised) const {
    return (!noNaNs || promised.noNaNs) &&
           (!noInfinities || promised.noInfinities) &&
           flushes == promised.flushes;
  }
  bool operator==(const Assumptions &) const = default;
};

struct Variant {
  Tier tier = Tier::Default;
  Assumptions assumes = {};

  /// Whether it gives the same bits on every target.
  bool isReproducible() const { return tier <= Tier::Fast; }

  /// Such as "fast+nnan+flush".
  std::string name() const {
    return std::string(kTierNames[unsigned(tier)]) +
           (assumes.noNaNs ? "+nnan" : "") +
           (assumes.noInfinities ? "+ninf" : "") +
           (assumes.flushes ? "+flush" : "");
  }
  bool operator==(const Variant &) const = default;
};

} // namespace ulpine

#endif // ULPINE_NOTATION_VARIANT_H
