//===- Builder.h - Describes a kernel -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_KERNELS_BUILDER_H
#define ULPINE_KERNELS_BUILDER_H

#include "ulpine/Kernels/Kernel.h"

#include <optional>

namespace ulpine::kernels {

/// Spelled as on the command line.
struct Options {
  /// Of the arrays: f16, bf16, f32, f64, an f8 type, c64 or c128.
  std::string type = "f32";
  /// What float inputs are converted to. Without it, narrow ones become f32.
  std::string compute;
  /// A type for each input, and for each output, in place of the defaults.
  std::vector<std::string> inputs, outputs;
  /// 1 to 8. The default is 16 bytes on a GPU, and on a CPU, two or four
  /// registers.
  std::optional<int64_t> vec;
  /// A GPU's threads in a block, 64 to 1024.
  int64_t block = 256;
  /// A processor or `native`; or `cuda` or `hip`, for the first such device.
  std::string target = "native";
  std::optional<double> maxUlp;
  bool reproducible = false;
  std::string denormals = "ieee";
  /// Of an AMD kernel's code object: 5, or by default 6.
  std::optional<int64_t> codeObjectVersion;
  /// A number too large for an f8 type becomes the largest, not NaN or
  /// infinity.
  bool saturate = false;
};

class Builder {
public:
  /// `name` is made of letters, digits and underscores.
  explicit Builder(llvm::StringRef name, const Options &options = {});

  /// An array's type defaults to the kernel's, and a scalar's to f32, or to f64
  /// if the kernel computes in that.
  Expr input(llvm::StringRef name, Role role = Role::Array,
             std::optional<ElementType> type = {});
  Expr scalar(llvm::StringRef name) { return input(name, Role::Scalar); }
  /// A number that belongs to this kernel. It is rounded once, to the type of
  /// what it meets, or else to the type that the kernel computes in.
  Expr constant(double value);
  /// A Bool, or the result of a `cast`, keeps its type. Other values are
  /// rounded to the kernel's.
  void output(const Expr &value);

  /// The first error so far, in the options or in a declaration.
  llvm::Error verify() const;
  /// Also checks that each function has a recipe within the budget.
  llvm::Expected<Kernel> build() const;

private:
  void keepFirst(llvm::Error error);

  std::shared_ptr<Definition> definition;
  std::string problem;
};

/// The catalog's functions, arithmetic, and the usual fused activations.
std::vector<std::string> listNamedKernels();
/// A function's kernel computes in its arrays' type, unless `options` name
/// another type, or a `maxUlp` above 0.5.
llvm::Expected<Kernel> buildNamedKernel(llvm::StringRef name,
                                        const Options &options = {});

} // namespace ulpine::kernels

#endif // ULPINE_KERNELS_BUILDER_H
