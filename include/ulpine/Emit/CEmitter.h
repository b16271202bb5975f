//===- CEmitter.h - A graph as C ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_EMIT_CEMITTER_H
#define ULPINE_EMIT_CEMITTER_H

#include "ulpine/Notation/Graph.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace ulpine {

llvm::StringRef toCType(LaneType type);

/// Prints the statements of an f32 or f64 graph that was legalised for a target
/// without ldexp or an IEEE minimum, and returns the names of its results. The
/// statements use the macros and helpers of `ulpine/math.h`.
std::vector<std::string> emitC(const Graph &graph,
                               llvm::ArrayRef<std::string> operands,
                               llvm::raw_ostream &os);

} // namespace ulpine

#endif // ULPINE_EMIT_CEMITTER_H
