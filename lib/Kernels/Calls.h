//===- Calls.h - What dense and strided calls share -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_KERNELS_CALLS_H
#define ULPINE_LIB_KERNELS_CALLS_H

#include "ulpine/Kernels/Running.h"

namespace ulpine::kernels {

/// The compiled function's arguments, a word each.
using Words = llvm::SmallVector<uint64_t, 12>;

/// A narrow value lies at the start of its word, as every host is
/// little-endian.
inline llvm::SmallVector<void *, 12> pointersTo(Words &words) {
  return llvm::to_vector_of<void *, 12>(llvm::make_pointer_range(words));
}

llvm::Error checkCount(const Kernel &kernel, size_t arguments);
/// A scalar takes a number, and any other parameter an array.
llvm::Error checkKind(const Kernel &kernel, const Parameter &parameter,
                      bool isArray);
llvm::Error checkAlignment(const Kernel &kernel, const Parameter &parameter,
                           uint64_t address);
/// The word of a scalar, which is rounded once on its way to the working type.
llvm::Expected<uint64_t> encodeScalar(const Kernel &kernel,
                                      const Parameter &scalar, double number);

/// Calls `work` with the start and the end of each share of `length` elements,
/// in the default floating-point mode. `threads` is as for `CpuKernel::run`.
void shareAmongThreads(uint64_t length, unsigned threads,
                       llvm::function_ref<void(uint64_t, uint64_t)> work);

} // namespace ulpine::kernels

#endif // ULPINE_LIB_KERNELS_CALLS_H
