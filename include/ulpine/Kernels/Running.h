//===- Running.h - Runs a kernel on the CPU or a GPU ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_KERNELS_RUNNING_H
#define ULPINE_KERNELS_RUNNING_H

#include "ulpine/Backend/Jit.h"
#include "ulpine/Kernels/Kernel.h"
#include "ulpine/Runtime/Device.h"

#include <variant>

namespace ulpine::kernels {

/// Contiguous elements.
struct ArrayView {
  const void *data;
  uint64_t length;
  ElementType type;
  bool isWritable;
};

/// One for each parameter. All arrays have one length, which each row's length
/// divides. An output may be an input, but may not overlap one otherwise.
using Argument = std::variant<ArrayView, double>;

/// A view of a vector, array or span of floats or doubles.
template <typename Range> ArrayView viewOf(Range &&range) {
  using Element = std::remove_reference_t<decltype(*std::data(range))>;
  constexpr bool kIsDouble = std::is_same_v<const Element, const double>;
  static_assert(kIsDouble || std::is_same_v<const Element, const float>);
  return {std::data(range), std::size(range),
          kIsDouble ? ElementType::F64 : ElementType::F32,
          !std::is_const_v<Element>};
}

/// After an error in the arguments, nothing has been written.
class CpuKernel {
public:
  static llvm::Expected<CpuKernel> load(const Kernel &kernel);

  /// Large arrays are shared among at most `threads` threads; 0 means one for
  /// each core.
  llvm::Error run(llvm::ArrayRef<Argument> arguments,
                  unsigned threads = 0) const;

private:
  using Entry = void (*)(void *const *);
  CpuKernel(Kernel kernel, Jit jit, Entry entry)
      : kernel(std::move(kernel)), jit(std::move(jit)), entry(entry) {}

  Kernel kernel;
  Jit jit;
  Entry entry;
};

class GpuKernel {
public:
  static llvm::Expected<GpuKernel> load(const Kernel &kernel,
                                        const Device &device);

  /// Starts the kernel on arrays in the device's memory, and does not wait.
  llvm::Error launch(llvm::ArrayRef<Argument> arguments,
                     Stream stream = {}) const;
  /// Copies the host's inputs to the device, and the outputs back.
  llvm::Error runWithCopies(llvm::ArrayRef<Argument> arguments) const;

private:
  GpuKernel(Kernel kernel, Device device, DeviceFunction function)
      : kernel(std::move(kernel)), device(std::move(device)),
        function(std::move(function)) {}

  Kernel kernel;
  Device device;
  DeviceFunction function;
};

} // namespace ulpine::kernels

#endif // ULPINE_KERNELS_RUNNING_H
