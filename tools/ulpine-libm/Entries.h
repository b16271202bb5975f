//===- Entries.h - The symbols of libulpine-libm --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_TOOLS_ULPINE_LIBM_ENTRIES_H
#define ULPINE_TOOLS_ULPINE_LIBM_ENTRIES_H

#include "ulpine/Catalog/Catalog.h"

#include "llvm/IR/Function.h"

namespace ulpine::libm {

/// What `Support.c` finds on x86-64. Each level has all of the one before.
enum class Level : uint8_t { Baseline, Avx2, Avx512 };

/// One function in one type, under libm's name.
struct Entry {
  std::string symbol;
  const Function *function;
  const Format *format;
  /// Older C libraries lack it, so a program may have one of its own.
  bool isRecent;

  bool isComplex() const { return function->shape().domain == Domain::Complex; }
  /// It also stores the sign of gamma.
  bool isLogGamma() const { return function->name == "lgamma"; }
  bool hasVectorForms() const { return !isComplex() && !isLogGamma(); }
};

/// One instruction set of the vector function ABI.
struct VectorAbi {
  char letter;
  /// For SVE, the least. Half a register holds floats alone.
  unsigned bits;
  /// What a caller is known to have.
  llvm::StringLiteral features;
  Level level = Level::Baseline;
  /// How many of `sincos`'s pointers travel in one register, if it has a form.
  unsigned pointersPerRegister = 0;

  bool isScalable() const { return letter == 's'; }
};

/// The recipe's code for one shape of operands. It returns one result, or a
/// struct of two. `slow` is its twin for a CPU that lacks the level.
struct Code {
  llvm::Function *fast, *slow;
};

llvm::Function *createFunction(llvm::Module &module, const llvm::Twine &name,
                               llvm::Type *result,
                               llvm::ArrayRef<llvm::Type *> operands,
                               llvm::StringRef features);

/// The names of the `_FloatN` types, such as `tanhf32` and `lgammaf64_r`.
void addAliases(const Entry &entry, llvm::Function &function,
                llvm::StringRef tail = "");

void addScalarEntry(const Entry &entry, Code code);
void addLogGammaEntries(const Entry &entry, Code code);
void addComplexEntry(const Entry &entry, Code code);
void addVectorEntry(const Entry &entry, const VectorAbi &abi, Code code);

} // namespace ulpine::libm

#endif // ULPINE_TOOLS_ULPINE_LIBM_ENTRIES_H
