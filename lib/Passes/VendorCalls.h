//===- VendorCalls.h - Declares and calls a library's routines ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_PASSES_VENDORCALLS_H
#define ULPINE_LIB_PASSES_VENDORCALLS_H

#include "ulpine/Vendor/Routines.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"

namespace ulpine {

class VendorCalls {
public:
  /// Fails if the routine's name means something else where `user` is.
  llvm::Error checkName(mlir::Operation *user, const Routine &routine);

  /// Calls the routine on scalars of its own types, in place of `user`, and
  /// returns all its results.
  llvm::SmallVector<mlir::Value, 3> call(mlir::ImplicitLocOpBuilder &builder,
                                         mlir::Operation *user,
                                         const Routine &routine,
                                         mlir::ValueRange operands);

  /// The same two for a `complex` op, and OCML's routine of this name.
  llvm::Error checkComplexName(mlir::Operation *user, llvm::StringRef symbol);
  mlir::Value callComplex(mlir::ImplicitLocOpBuilder &builder,
                          mlir::Operation *user, llvm::StringRef symbol);

private:
  llvm::Error checkName(mlir::Operation *user, llvm::StringRef symbol,
                        mlir::FunctionType wanted);
  /// Declares the routine, if that is not yet done.
  mlir::Operation *createCall(mlir::ImplicitLocOpBuilder &builder,
                              mlir::Operation *user, llvm::StringRef symbol,
                              mlir::FunctionType signature,
                              mlir::ValueRange arguments);

  mlir::SymbolTableCollection tables;
};

} // namespace ulpine

#endif // ULPINE_LIB_PASSES_VENDORCALLS_H
