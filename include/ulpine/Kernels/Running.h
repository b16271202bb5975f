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

/// Elements of the parameter's type, with a step in bytes for each axis of the
/// call's shape. A step of 0 repeats an input, as a row must.
struct StridedView {
  void *data;
  llvm::SmallVector<int64_t, 4> strides;
};

/// The caller answers for the types and the bounds, and for outputs that share
/// no element with another array, unless they are the very same view.
struct StridedCall {
  /// From the outermost axis to the innermost.
  llvm::SmallVector<int64_t, 4> shape;
  llvm::SmallVector<std::variant<StridedView, double>, 4> arguments;
};

/// Copies `count` elements of `size` bytes. The strides are in bytes too.
void copyElements(char *to, int64_t toStride, const char *from,
                  int64_t fromStride, int64_t count, int64_t size);

/// Whether `GpuKernel::launchRows` takes these arrays: all are matrices with
/// contiguous rows, once the axes that run on in each of them are merged.
bool formsRows(const Kernel &kernel, const StridedCall &call);

/// After an error in the arguments, nothing has been written. The caller's
/// floating-point mode changes no result.
class CpuKernel {
public:
  static llvm::Expected<CpuKernel> load(const Kernel &kernel);

  /// Large arrays are shared among at most `threads` threads; 0 means one for
  /// each core.
  llvm::Error run(llvm::ArrayRef<Argument> arguments,
                  unsigned threads = 0) const;
  /// Contiguous rows are used where they lie. Other elements pass through a
  /// small buffer.
  llvm::Error runStrided(StridedCall call, unsigned threads = 0) const;
  /// On this thread, with no check, for a kernel whose inputs are all arrays.
  void runUnchecked(llvm::ArrayRef<char *> arrays, uint64_t length) const;

  const Kernel &getKernel() const { return kernel; }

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
  /// The caller keeps them alive until the stream has run it.
  llvm::Error launch(llvm::ArrayRef<Argument> arguments,
                     Stream stream = {}) const;
  /// The same for a kernel from `Kernel::withRowStrides`.
  llvm::Error launchRows(StridedCall call, Stream stream = {}) const;
  /// Copies the host's inputs to the device, and the outputs back.
  llvm::Error runWithCopies(llvm::ArrayRef<Argument> arguments) const;

private:
  GpuKernel(Kernel kernel, Device device, DeviceFunction function)
      : kernel(std::move(kernel)), device(std::move(device)),
        function(function) {}

  llvm::Error copyAndLaunch(llvm::ArrayRef<Argument> arguments) const;
  llvm::Error launchGrid(uint64_t chunks, llvm::ArrayRef<void *> arguments,
                         Stream stream) const;

  Kernel kernel;
  Device device;
  DeviceFunction function;
};

} // namespace ulpine::kernels

#endif // ULPINE_KERNELS_RUNNING_H
