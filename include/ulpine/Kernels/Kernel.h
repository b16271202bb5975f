//===- Kernel.h - A verified elementwise kernel ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_KERNELS_KERNEL_H
#define ULPINE_KERNELS_KERNEL_H

#include "ulpine/Backend/LLVMText.h"
#include "ulpine/Catalog/Target.h"
#include "ulpine/Kernels/Step.h"

#include "llvm/Support/raw_ostream.h"

namespace ulpine::kernels {

enum class Role : uint8_t {
  Array,
  Row, ///< An array that repeats, such as a bias. Its length follows it.
  Scalar,
  Output,
};

struct Parameter {
  std::string name;
  Role role;
  ElementType type;
};

/// The compiled function takes the parameters in order, and then the number of
/// elements as an i64. Copies share one definition, which never changes.
class Kernel {
public:
  const std::string &getName() const;
  /// The function's name, such as `ulpine_gelu_bf16`.
  const std::string &getSymbol() const;
  /// The inputs as they were declared, then the outputs.
  llvm::ArrayRef<Parameter> getParameters() const;
  const Target &getTarget() const;
  /// The elements that a thread takes at a time.
  unsigned getVec() const;
  unsigned getBlock() const;
  /// What it computes, and the step that each output stores. A complex input or
  /// output is two real ones here.
  llvm::ArrayRef<Step> getSteps() const;
  llvm::ArrayRef<uint32_t> getResults() const;
  /// The type to which an input is converted before it is used.
  ElementType getWorkingType(const Parameter &input) const;

  /// A GPU's kernel for matrices whose rows lie apart. Each pointer is followed
  /// by the elements from one row's start to the next, which is 0 for a row
  /// that repeats. The numbers of columns and of rows come last.
  llvm::Expected<Kernel> withRowStrides() const;
  bool hasRowStrides() const;

  /// `kind` is source (MLIR before the expansion), mlir, llvm, asm or obj.
  llvm::Expected<std::string>
  emit(llvm::StringRef kind, int64_t llvmVersion = kOwnLLVMVersion,
       llvm::raw_ostream &warnings = llvm::errs()) const;

private:
  friend class Builder;
  friend class CpuKernel;
  explicit Kernel(std::shared_ptr<const Definition> definition)
      : definition(std::move(definition)) {}

  std::shared_ptr<const Definition> definition;
};

} // namespace ulpine::kernels

#endif // ULPINE_KERNELS_KERNEL_H
