//===- CpuBench.h - Times Ulpine beside its rivals ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BENCH_CPUBENCH_H
#define ULPINE_BENCH_CPUBENCH_H

#include "ulpine/Catalog/Function.h"
#include "ulpine/Catalog/Target.h"

namespace ulpine {

struct BenchOptions {
  Target target; ///< It must run on this host.
  /// Vector registers' worth of lanes in each op that is expanded inline.
  unsigned registers = 2;
  unsigned rounds = 150;
  std::string sleefPath = "libsleef.so.3";
  /// If set, Ulpine's contender is a plain C loop through this LLVM plugin.
  std::string pluginPath;
  bool printsJson = false;
  std::string passOptions = {}; ///< Such as "max-ulp=4 denormals=flush".
  /// If not 0, each contender's error is measured on about this many inputs.
  uint64_t errorSamples = 0;
  /// Intel's SVML runs only if this is set.
  std::string svmlPath = {};
  /// The budget in `passOptions`, which picks among SVML's routines.
  double maxUlp = 1;
};

/// Whether the geometric means count this function.
bool isCoreFunction(const Function &function);

/// Prints a table of times and ratios. A rival that is missing is left out.
llvm::Error runCpuBench(llvm::ArrayRef<const Function *> functions,
                        const Format &format, const BenchOptions &options,
                        llvm::raw_ostream &os);

} // namespace ulpine

#endif // ULPINE_BENCH_CPUBENCH_H
