//===- Passes.h - Ulpine's MLIR passes ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_PASSES_PASSES_H
#define ULPINE_PASSES_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace ulpine {

#define GEN_PASS_DECL
#include "ulpine/Passes/Passes.h.inc"

/// Makes the passes known to textual pipelines.
void registerPasses();
/// Adds the ulpine dialect.
void registerDialects(mlir::DialectRegistry &registry);

/// Adds the dialects that expansions are made of. Call it from the
/// `getDependentDialects` of a pass that uses the patterns below.
void registerExpansionDialects(mlir::DialectRegistry &registry);

/// Adds the rewrites of `--ulpine-expand`; fails on a bad option. An op that
/// cannot be expanded does not match. Apply the patterns with
/// `walkAndApplyPatterns`, or with folding off: the greedy driver folds
/// constant `math` ops with the host's libm. The patterns remember the
/// functions that they have seen, so make new ones for each run.
llvm::Error populateExpandPatterns(mlir::RewritePatternSet &patterns,
                                   const ExpandPassOptions &options = {});

} // namespace ulpine

#endif // ULPINE_PASSES_PASSES_H
