//===- tiny-compiler.cpp - A compiler that links Ulpine -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Passes/Passes.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

/// Prints an MLIR file with its vendor calls and its math inline.
int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: tiny-compiler FILE TARGET\n";
    return 1;
  }
  mlir::DialectRegistry registry;
  ulpine::registerDialects(registry);
  ulpine::registerExpansionDialects(registry);
  mlir::MLIRContext context(registry);
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(argv[1], &context);

  mlir::PassManager passes(&context);
  passes.addPass(ulpine::createRaisePass());
  passes.addPass(ulpine::createExpandPass({.target = argv[2]}));
  passes.addPass(mlir::createCSEPass());
  if (!module || failed(passes.run(*module)))
    return 1;
  llvm::outs() << *module << '\n';
  return 0;
}
