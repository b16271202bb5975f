//===- Device.h - A GPU, through its vendor's driver ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_RUNTIME_DEVICE_H
#define ULPINE_RUNTIME_DEVICE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>

namespace ulpine {

class VendorApi;

enum class DeviceKind : uint8_t { Cuda, Hip };

/// Takes `cuda` or `hip`.
llvm::Expected<DeviceKind> parseDeviceKind(llvm::StringRef name);

/// Points into a device's memory. Dropping its last copy calls no driver, so it
/// is safe at any time. `Device::freeDropped` frees the memory later.
using DeviceMemory = std::shared_ptr<void>;
/// A kernel of a loaded module. That stays until the process ends, as a stream
/// or a captured graph may run it at any time.
using DeviceFunction = struct DeviceFunctionHandle *;

/// A CUstream or a hipStream_t. Null is the default stream.
struct Stream {
  void *handle = nullptr;
};
/// A graph while it is captured: a stream records its work there, in place of
/// running it.
struct Capture {
  uint64_t id;
  void *graph;
};
/// A point in a stream's work.
using DeviceEvent = std::shared_ptr<struct DeviceEventHandle>;

/// Any thread may use a device. Work that names no stream goes to the default
/// one.
class Device {
public:
  /// Loads the CUDA driver or the HIP runtime. `ULPINE_CUDA_LIBRARY` and
  /// `ULPINE_HIP_LIBRARY` name another file to load. This makes no context.
  static llvm::Expected<Device> open(DeviceKind kind, int ordinal = 0);

  DeviceKind getKind() const { return kind; }
  const std::string &getName() const { return name; }
  /// The chip, such as sm_90 or gfx942. It may be newer than LLVM.
  const std::string &getArchitecture() const { return architecture; }

  /// Does `work` with this device as the thread's current one.
  llvm::Error asCurrent(llvm::function_ref<void()> work) const;

  /// `image` is PTX or a cubin for CUDA, and an HSACO for HIP. The same image
  /// is loaded once.
  llvm::Expected<DeviceFunction> load(const std::string &image,
                                      const std::string &entry) const;

  /// Once much memory has been dropped, this first calls `freeDropped`, unless
  /// the stream that the memory is for is being captured.
  llvm::Expected<DeviceMemory> allocate(size_t bytes, Stream stream = {}) const;
  /// If any memory has been dropped, waits for all streams and frees it.
  llvm::Error freeDropped() const;
  /// Both copies wait for earlier launches.
  llvm::Error copyToDevice(void *to, const void *from, size_t bytes) const;
  llvm::Error copyToHost(void *to, const void *from, size_t bytes) const;

  /// Starts a one-dimensional grid, and does not wait. Each of `arguments`
  /// points at the value of one parameter.
  llvm::Error launch(DeviceFunction function, unsigned blocks, unsigned threads,
                     llvm::ArrayRef<void *> arguments,
                     Stream stream = {}) const;
  llvm::Error synchronize(Stream stream = {}) const;
  /// The graph that `stream` is adding its work to, if any.
  llvm::Expected<std::optional<Capture>> findCapture(Stream stream) const;
  /// Marks the end of what `stream` has been given so far.
  llvm::Expected<DeviceEvent> record(Stream stream) const;
  /// Holds the later work of `stream` back until `event`. The host goes on.
  llvm::Error order(const DeviceEvent &event, Stream stream) const;
  /// The seconds that the device spends on what `launches` starts.
  llvm::Expected<double> time(llvm::function_ref<llvm::Error()> launches) const;

private:
  friend class Fence;

  DeviceKind kind = DeviceKind::Cuda;
  std::string name, architecture;
  std::shared_ptr<const VendorApi> api;
};

} // namespace ulpine

#endif // ULPINE_RUNTIME_DEVICE_H
