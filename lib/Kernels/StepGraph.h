//===- StepGraph.h - A kernel's steps in the notation ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_KERNELS_STEPGRAPH_H
#define ULPINE_LIB_KERNELS_STEPGRAPH_H

#include "Definition.h"

namespace ulpine::kernels {

/// How an element lies in memory. A bf16 is carried as its bits, because back
/// ends convert one that lives across a branch by a call.
LaneType storageOf(ElementType type);
/// The same inside a graph, where a Bool is no byte.
LaneType carrierOf(ElementType type);

/// Adds a step that is no function to the current trace. An input's operand is
/// its element in memory.
NodeId traceStep(const Definition &kernel, const Step &step,
                 llvm::ArrayRef<NodeId> operands);
/// A value of `type`, as it is stored.
NodeId traceStore(NodeId value, ElementType type);

/// The whole kernel, with the recipe that its budget gives each function.
llvm::Expected<Graph> traceKernel(const Definition &kernel);

} // namespace ulpine::kernels

#endif // ULPINE_LIB_KERNELS_STEPGRAPH_H
