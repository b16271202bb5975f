//===- PluginLoop.h - A plain C loop, through clang and the plugin --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_BENCH_PLUGINLOOP_H
#define ULPINE_LIB_BENCH_PLUGINLOOP_H

#include "ulpine/Backend/ArrayLoop.h"
#include "ulpine/Bench/CpuBench.h"

namespace ulpine {

llvm::Expected<ArrayLoop> compilePluginLoop(const Function &function,
                                            const Format &format,
                                            const BenchOptions &options);

} // namespace ulpine

#endif // ULPINE_LIB_BENCH_PLUGINLOOP_H
