//===- GpuCost.h - The static cost of a recipe on a GPU -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BENCH_GPUCOST_H
#define ULPINE_BENCH_GPUCOST_H

#include "ulpine/Notation/Graph.h"

#include "llvm/Support/Error.h"

namespace ulpine {

/// Issue slots on gfx942, beyond those of a kernel that only loads and stores.
/// A vector instruction counts 1 and a transcendental one 4. Both sides of a
/// branch count.
llvm::Expected<int> countIssueSlots(const Graph &graph);

} // namespace ulpine

#endif // ULPINE_BENCH_GPUCOST_H
