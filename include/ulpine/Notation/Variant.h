//===- Variant.h - Which recipe of a function is meant --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_NOTATION_VARIANT_H
#define ULPINE_NOTATION_VARIANT_H

#include <cstdint>
#include <string>
#include <string_view>

namespace ulpine {

/// The accuracy that a formula is held to.
enum class Goal : uint8_t {
  Contract,
  Loose, ///< Within 4 ulp, or faithful in 16 bits. Only a budget admits it.
};

/// Whose hardware estimates a formula may use.
enum class Estimates : uint8_t { None, Amd, Nvidia };

/// What a candidate offers and needs.
struct Terms {
  std::string_view name = "default"; ///< As certificates spell it.
  Goal goal = Goal::Contract;
  Estimates estimates = Estimates::None;

  /// Whether these serve wherever `other` do.
  bool cover(const Terms &other) const {
    return (goal == Goal::Contract || goal == other.goal) &&
           (estimates == Estimates::None || estimates == other.estimates);
  }
  bool operator==(const Terms &) const = default;
};

inline constexpr Terms kFast{"fast", Goal::Loose};
inline constexpr Terms kAmd{"amd", Goal::Loose, Estimates::Amd};
inline constexpr Terms kNvidia{"nvidia", Goal::Loose, Estimates::Nvidia};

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
  Terms terms = {};
  Assumptions assumes = {};

  /// Whether it gives the same bits on every target.
  bool isReproducible() const { return terms.estimates == Estimates::None; }
  bool isLoose() const { return terms.goal == Goal::Loose; }

  /// Such as "fast+nnan+flush".
  std::string name() const {
    return std::string(terms.name) + (assumes.noNaNs ? "+nnan" : "") +
           (assumes.noInfinities ? "+ninf" : "") +
           (assumes.flushes ? "+flush" : "");
  }
  bool operator==(const Variant &) const = default;
};

} // namespace ulpine

#endif // ULPINE_NOTATION_VARIANT_H
