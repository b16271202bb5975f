//===- LLVMEmitter.h - A graph as LLVM IR ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_EMIT_LLVMEMITTER_H
#define ULPINE_EMIT_LLVMEMITTER_H

#include "ulpine/Catalog/Target.h"
#include "ulpine/Notation/Graph.h"

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class IRBuilderBase;
class LLVMContext;
class Type;
class Value;
} // namespace llvm

namespace ulpine {

llvm::Type *toLLVMType(LaneType type, llvm::LLVMContext &context);

/// Emits a graph that was legalised for `target` at the builder's insertion
/// point, which a rare path moves to a new block. The operands are all scalars,
/// or all vectors of one length.
llvm::SmallVector<llvm::Value *, 3>
emitLLVM(llvm::IRBuilderBase &builder, const Graph &graph, const Target &target,
         llvm::ArrayRef<llvm::Value *> operands);

} // namespace ulpine

#endif // ULPINE_EMIT_LLVMEMITTER_H
