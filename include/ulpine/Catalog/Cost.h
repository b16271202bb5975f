//===- Cost.h - A quick estimate of what a recipe costs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CATALOG_COST_H
#define ULPINE_CATALOG_COST_H

#include "ulpine/Catalog/Target.h"
#include "ulpine/Notation/Graph.h"

namespace ulpine {

/// In issue slots, for everyday arguments. It only ranks the recipes of one
/// function; `ulpine bench` measures real code.
struct Cost {
  double cpu = 0, amd = 0, nvidia = 0;
  double doubles = 0; ///< How many of the ops are in f64.

  static Cost of(const Graph &graph);

  /// Portable code may run anywhere, so it pays the mean.
  double on(const Target &target) const;
};

} // namespace ulpine

#endif // ULPINE_CATALOG_COST_H
