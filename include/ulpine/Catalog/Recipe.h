//===- Recipe.h - A function's graph in one format ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CATALOG_RECIPE_H
#define ULPINE_CATALOG_RECIPE_H

#include "ulpine/Catalog/Function.h"

namespace ulpine {

/// What makes a formula correctly rounded in one narrow format. The tuner finds
/// these; all values are the bits of f32 numbers.
struct Tuning {
  struct Nudge {
    uint32_t from, to;
  };
  /// An input that the formula still rounds the wrong way.
  struct Patch {
    unsigned result;
    uint32_t input, output;
  };

  Grade grade = Grade::Coarse;
  bool keepsLowWords = false;
  int bias = 0;              ///< The result is multiplied by 1 + bias * 2^-23.
  std::vector<Nudge> nudges; ///< Coefficients moved by a few ulps.
  std::vector<Patch> patches;
};

/// The graph takes and returns the format's carrier type.
Graph traceRecipe(const Function &function, const Format &format,
                  const Variant &variant = {});
Graph traceNarrowRecipe(const Function &function, const Format &format,
                        const Tuning &tuning, const Assumptions &assumes = {});
/// The plain way to serve a narrow format: the f32 recipe between conversions.
Graph traceWidenedRecipe(const Function &function, const Format &format);

/// Traces any formula on carriers. `integerWidths` has the width of each
/// operand that is an integer, and 0 for each one in `format`.
Graph traceFormula(const Formula &formula, const Format &format,
                   llvm::ArrayRef<unsigned> integerWidths);

Graph replaceConstants(const Graph &graph,
                       llvm::ArrayRef<Tuning::Nudge> nudges);

} // namespace ulpine

#endif // ULPINE_CATALOG_RECIPE_H
