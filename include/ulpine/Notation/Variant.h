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
  Loose,   ///< Within 4 ulp, or faithful in 16 bits. Only a budget admits it.
  Correct, ///< Correctly rounded in f32. Only a budget admits it.
};

/// Whose hardware estimates a formula may use.
enum class Estimates : uint8_t { None, Amd, Nvidia };

/// What a candidate offers and needs.
struct Terms {
  std::string_view name = "default"; ///< As certificates spell it.
  Goal goal = Goal::Contract;
  Estimates estimates = Estimates::None;
  /// It reads tables, which only a CPU's kernel may: in f32, from registers.
  bool isTable = false;

  /// Whether any target and any door can use it.
  bool isUniversal() const { return estimates == Estimates::None && !isTable; }
  /// Whether it is made for every promise of a user, or for flushing alone.
  bool heedsPromises() const {
    return goal == Goal::Loose || (goal == Goal::Contract && isUniversal());
  }
  bool operator==(const Terms &) const = default;
};

inline constexpr Terms kFast{"fast", Goal::Loose};
inline constexpr Terms kAmd{"amd", Goal::Loose, Estimates::Amd};
inline constexpr Terms kNvidia{"nvidia", Goal::Loose, Estimates::Nvidia};
// A correctly rounded result is the same however it is reached.
inline constexpr Terms kTable{"table", Goal::Contract, Estimates::None, true};
inline constexpr Terms kAmdCorrect{"amd-correct", Goal::Contract,
                                   Estimates::Amd};
inline constexpr Terms kNvidiaCorrect{"nvidia-correct", Goal::Contract,
                                      Estimates::Nvidia};
inline constexpr Terms kCorrect{"correct", Goal::Correct};
inline constexpr Terms kCorrectInPairs{"correct-pairs", Goal::Correct};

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

  /// Whether it runs, with the same bits, on every target.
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
