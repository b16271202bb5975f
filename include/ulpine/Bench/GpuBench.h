//===- GpuBench.h - Recipes beside OCML and libdevice ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BENCH_GPUBENCH_H
#define ULPINE_BENCH_GPUBENCH_H

#include "ulpine/Catalog/Catalog.h"

namespace ulpine {

struct GpuBenchOptions {
  Target target;
  /// The vendor's bitcode: its file, or the folder that has it.
  std::string bitcode;
  /// Of the second contender; the first has no `maxUlp`.
  Budget budget;
  unsigned rounds = 10;
  bool printsJson = false;
};

/// Prints issue slots and registers. If the machine has the target's GPU, it
/// also times the kernels there.
llvm::Error runGpuBench(llvm::ArrayRef<const Function *> functions,
                        const Format &format, const GpuBenchOptions &options,
                        llvm::raw_ostream &os);

} // namespace ulpine

#endif // ULPINE_BENCH_GPUBENCH_H
