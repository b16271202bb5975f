//===- GpuKernel.h - The kernels that the GPU benchmark compiles ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_BENCH_GPUKERNEL_H
#define ULPINE_LIB_BENCH_GPUKERNEL_H

#include "ulpine/Bench/GpuCost.h"
#include "ulpine/Driver/Backend.h"

namespace ulpine {

inline constexpr llvm::StringLiteral kBenchKernelName = "kernel";
inline constexpr unsigned kBenchBlockSize = 256, kBenchRepeats = 512;

enum class KernelWork : uint8_t {
  Copy, ///< Stores the first operand in place of each result.
  Once,
  /// Sums `kBenchRepeats` results on ever so slightly smaller first operands,
  /// so that memory does not set the pace. Only this one heeds its block.
  Repeatedly,
};

/// Fills and optimises `module`. The kernel takes one array for each operand
/// and result, and has one thread for each element.
llvm::Error buildBenchKernel(llvm::Module &module,
                             const GpuContender &contender,
                             const Backend &backend, KernelWork work);

} // namespace ulpine

#endif // ULPINE_LIB_BENCH_GPUKERNEL_H
