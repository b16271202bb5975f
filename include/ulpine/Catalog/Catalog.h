//===- Catalog.h - Picks a recipe by its certificate ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CATALOG_CATALOG_H
#define ULPINE_CATALOG_CATALOG_H

#include "ulpine/Catalog/Certificate.h"
#include "ulpine/Catalog/Cost.h"
#include "ulpine/Catalog/Function.h"
#include "ulpine/Catalog/Target.h"

#include "llvm/ADT/FloatingPointMode.h"

#include <optional>

namespace ulpine {

/// The budget that the fast-math flag `afn` stands for, in ulps.
inline constexpr double kApproximateFunctionUlp = 4;

/// What the user asks of a result beyond the default contract.
struct Budget {
  std::optional<double> maxUlp;
  bool reproducible = false;
  bool flushesDenormals = false;
  bool noNaNs = false;
  bool noInfinities = false;
  /// The caller can read this format's tables.
  bool allowsTables = false;

  Assumptions promises() const {
    return {noNaNs, noInfinities, flushesDenormals};
  }
};

/// The budget of one op, and the name of what set its `maxUlp`.
struct OpBudget {
  Budget budget;
  llvm::StringRef origin = "max-ulp";

  void limit(double maxUlp, llvm::StringRef newOrigin) {
    budget.maxUlp = maxUlp;
    origin = newOrigin;
  }
};

/// What an op and its function say of their own, in either kind of IR.
struct OpHints {
  llvm::DenormalMode denormals;
  bool noNaNs, noInfinities, isApproximate;
  std::optional<double> maxUlp;
  llvm::StringRef origin; ///< What states `maxUlp`.

  /// The op's number counts first, then the pass's, and only then `afn`.
  OpBudget refine(const Budget &ofPass) const;
};

/// Reads the value of a `max-ulp` option. An infinite one is no budget.
llvm::Expected<std::optional<double>> parseMaxUlp(double maxUlp);
/// From the options that every entry point has.
llvm::Expected<Budget> parseBudget(double maxUlp, bool reproducible,
                                   llvm::StringRef denormals);
/// Reads the value of a `denormals` option: true for "flush", false for "ieee".
llvm::Expected<bool> parseDenormals(llvm::StringRef mode);

/// The sets of assumptions that get recipes. Each stands after all that assume
/// less.
std::vector<Assumptions> allAssumptions(const Format &format);

/// Recipes live as long as the process.
struct Recipe {
  Variant variant;
  Graph graph;
  Cost cost;
  /// Null if it is missing or of another graph, or if IEEE 754 defines the
  /// result.
  const Certificate *certificate = nullptr;
  /// In ulps. A recipe without one is never selected.
  std::optional<double> bound;
};

/// Every recipe of a function in one format, the plain default first. A variant
/// that would repeat a more general one is left out.
std::vector<const Recipe *> listRecipes(const Function &function,
                                        const Format &format);

/// The cheapest recipe for `target` whose checked bound meets the budget. It is
/// an error if there is none.
llvm::Expected<const Recipe &> selectRecipe(const Function &function,
                                            const Format &format,
                                            const Budget &budget = {},
                                            const Target &target = {});

/// For a remark: which recipe `selectRecipe` chose, and why. `origin` names
/// what set the budget's `maxUlp`.
std::string explainChoice(const Recipe &chosen, const Function &function,
                          const Format &format, const Budget &budget,
                          const Target &target, llvm::StringRef origin);

} // namespace ulpine

#endif // ULPINE_CATALOG_CATALOG_H
