//===- Function.h - The functions that Ulpine knows -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CATALOG_FUNCTION_H
#define ULPINE_CATALOG_FUNCTION_H

#include "ulpine/Notation/Formula.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace ulpine {

enum class Symmetry : uint8_t { None, Odd, Even };

enum class Accuracy : uint8_t {
  Certified,   ///< Approximated, with a certificate for each format.
  RoundedOnce, ///< IEEE 754 defines the result.
  Exact,
};

/// Where stock MLIR and LLVM lower an op rightly and without a call.
enum class StockLowering : uint8_t { Nowhere, Cpu, CpuAndAmd };

struct Function {
  llvm::StringLiteral name;
  llvm::StringLiteral opName; ///< In MLIR.
  Formula formula;
  Formula fastFormula; ///< For the cheaper tiers of a certified function.
  std::array<Symmetry, 2> symmetry = {}; ///< Of each result.
  /// n, if f(x) = x + O(x^n), so that a tiny argument comes back unchanged.
  unsigned identityOrder = 0;
  Accuracy accuracy = Accuracy::Certified;
  StockLowering stock = StockLowering::Nowhere;

  unsigned numOperands() const {
    return formula.numFloats + formula.takesInteger;
  }
  bool isCertified() const { return accuracy == Accuracy::Certified; }
  bool isSymmetric() const { return symmetry[0] != Symmetry::None; }
};

llvm::ArrayRef<Function> allFunctions();

/// Accepts `pow`, `powf` and `math.powf` alike.
llvm::Expected<const Function &> parseFunction(llvm::StringRef name);
llvm::Expected<const Format &> parseFormat(llvm::StringRef name);
const Function *findFunctionOfOp(llvm::StringRef opName);

} // namespace ulpine

#endif // ULPINE_CATALOG_FUNCTION_H
