//===- Scaling.h - How the pass's cost grows with its input ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BENCH_SCALING_H
#define ULPINE_BENCH_SCALING_H

#include "llvm/Support/Error.h"

namespace ulpine {

/// Runs `ulpineOpt` on modules of 10,000 and 100,000 math ops, and prints the
/// time and peak memory of each, and their ratios.
llvm::Error runScalingBench(llvm::StringRef ulpineOpt, llvm::raw_ostream &os);

} // namespace ulpine

#endif // ULPINE_BENCH_SCALING_H
