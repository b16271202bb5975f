//===- Records.h - What the families use to write their records -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_FUNCTIONS_SHARED_RECORDS_H
#define ULPINE_LIB_FUNCTIONS_SHARED_RECORDS_H

#include "ulpine/Functions/Record.h"

#include <numbers>

namespace ulpine::recipes {

using enum Domain;
using enum Symmetry;
using notation::kInfinity;
using Records = std::vector<Function>;

inline constexpr double kHalfLn2 = std::numbers::ln2 / 2;
inline constexpr Interval kAnyNumber = {-kInfinity, kInfinity},
                          kNoNegatives = {0, kInfinity}, kWithinOne = {-1, 1};

/// The usual four: one formula for the contract, and one that asks the variant
/// whose estimates it may use.
template <typename Recipe>
std::vector<Candidate> usual(Recipe *strict, Recipe *loose) {
  Formula shared = formulaOf(loose);
  return {{{}, formulaOf(strict)},
          {kFast, shared, 16},
          {kAmd, shared, 16},
          {kNvidia, shared, 16}};
}

#define ULPINE_FAMILY(name) Records recordsOf##name();
#include "records.inc"
#undef ULPINE_FAMILY

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_SHARED_RECORDS_H
