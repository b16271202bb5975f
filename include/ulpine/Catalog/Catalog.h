//===- Catalog.h - Picks a recipe by its certificate ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CATALOG_CATALOG_H
#define ULPINE_CATALOG_CATALOG_H

#include "ulpine/Catalog/Function.h"

#include <optional>

namespace ulpine {

/// What the user asks of a result beyond the default contract.
struct Budget {
  std::optional<double> maxUlp;
  bool reproducible = false;
};

/// The recipe to emit. It is an error if none with a current certificate meets
/// the budget. The graph lives as long as the process.
llvm::Expected<const Graph &> selectRecipe(const Function &function,
                                           const Format &format,
                                           const Budget &budget = {});

} // namespace ulpine

#endif // ULPINE_CATALOG_CATALOG_H
