//===- Contenders.h - The implementations that the benchmark times --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_BENCH_CONTENDERS_H
#define ULPINE_LIB_BENCH_CONTENDERS_H

#include "ulpine/Backend/ArrayLoop.h"
#include "ulpine/Bench/CpuBench.h"

#include "mlir/IR/MLIRContext.h"

namespace ulpine {

class Contenders {
public:
  static constexpr std::array<llvm::StringLiteral, 5> kNames = {
      "ulpine", "sleef1", "libmvec", "mlir", "svml"};
  using Loops = std::array<std::optional<ArrayLoop>, kNames.size()>;

  Contenders(const BenchOptions &options, Backend backend);

  /// A loop for each contender that has the function.
  llvm::Expected<Loops> compile(const Function &function, const Format &format);

private:
  const BenchOptions &options;
  Backend backend;
  mlir::MLIRContext context;
};

} // namespace ulpine

#endif // ULPINE_LIB_BENCH_CONTENDERS_H
