//===- GpuKernel.h - The kernels that are counted and timed ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_BENCH_GPUKERNEL_H
#define ULPINE_LIB_BENCH_GPUKERNEL_H

#include "ulpine/Bench/GpuCost.h"
#include "ulpine/Catalog/Function.h"
#include "ulpine/Runtime/GridKernel.h"

namespace ulpine {

enum class KernelWork : uint8_t {
  Once, ///< One block, whose threads take one element each.
  /// Each thread takes 16 bytes, as a named kernel's does.
  Streaming,
  /// Sums many results on ever so slightly smaller first operands, so that
  /// memory does not set the pace.
  Repeatedly,
};

/// Adds the kernel, and what it needs of the vendor's library.
llvm::Error addBenchKernel(llvm::Module &module, const GpuContender &contender,
                           const Target &target, KernelWork work);

/// Empty if the vendor's library has no routine for just this function.
std::string findVendorSymbol(const Function &function, const Graph &recipe,
                             const Target &target);

/// Times kernels on everyday arguments of one function.
class GpuTimer {
public:
  static llvm::Expected<GpuTimer> create(const Device &device,
                                         const Function &function,
                                         const Format &format, size_t elements);
  /// The best of `rounds`, in picoseconds for each result.
  llvm::Expected<double> time(const GpuContender &contender, KernelWork work,
                              unsigned rounds) const;

private:
  Device device;
  size_t elements = 0;
  std::vector<DeviceMemory> arrays;
};

} // namespace ulpine

#endif // ULPINE_LIB_BENCH_GPUKERNEL_H
