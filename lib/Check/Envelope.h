//===- Envelope.h - What a GPU's estimates may make of a recipe -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_ENVELOPE_H
#define ULPINE_LIB_CHECK_ENVELOPE_H

#include "ulpine/Notation/Graph.h"
#include "ulpine/Notation/Variant.h"

namespace ulpine {

/// A graph without estimates that runs a recipe with each estimate at the
/// lowest and the highest value that the manual of `vendor` allows, in every
/// combination, and once with all at the nearest value. Its results are the
/// lowest bits of each of the recipe's results, then the highest.
Graph traceEnvelope(const Graph &graph, Tier vendor);

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_ENVELOPE_H
