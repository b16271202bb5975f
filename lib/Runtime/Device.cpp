//===- Device.cpp - A GPU, through its vendor's driver --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Runtime/Device.h"

#include "VendorApi.h"

using namespace llvm;
using namespace ulpine;

/// Calls `release` on `handle` when the last copy of the result goes. A kernel
/// on any stream may still be using it.
static std::shared_ptr<void> own(const std::shared_ptr<const VendorApi> &api,
                                 void *handle, VendorApi::Routine release) {
  return {handle, [api, release](void *held) {
            consumeError(
                api->call({"cuCtxSynchronize", "hipDeviceSynchronize"}));
            consumeError(api->call(release, held));
          }};
}

Expected<DeviceKind> ulpine::parseDeviceKind(StringRef name) {
  if (name != "cuda" && name != "hip")
    return createStringError("unknown device '" + name + "'; use cuda or hip");
  return name == "cuda" ? DeviceKind::Cuda : DeviceKind::Hip;
}

Expected<Device> Device::open(DeviceKind kind, int ordinal) {
  Device device;
  device.kind = kind;
  if (Error error = VendorApi::open(kind, ordinal).moveInto(device.api))
    return error;
  if (Error error = device.api->readName().moveInto(device.name))
    return error;
  if (Error error =
          device.api->readArchitecture().moveInto(device.architecture))
    return error;
  return device;
}

Expected<DeviceFunction> Device::load(const std::string &image,
                                      const std::string &entry) const {
  void *module = nullptr;
  if (Error error = api->call({"cuModuleLoadData", "hipModuleLoadData"},
                              &module, image.c_str()))
    return error;
  std::shared_ptr<void> owner =
      own(api, module, {"cuModuleUnload", "hipModuleUnload"});
  DeviceFunctionHandle *function = nullptr;
  if (Error error = api->call({"cuModuleGetFunction", "hipModuleGetFunction"},
                              &function, module, entry.c_str()))
    return error;
  return DeviceFunction(owner, function);
}

Expected<DeviceMemory> Device::allocate(size_t bytes) const {
  void *address = nullptr;
  // CUDA refuses an empty allocation.
  if (Error error = api->call({"cuMemAlloc_v2", "hipMalloc"}, &address,
                              std::max<size_t>(bytes, 1)))
    return error;
  return own(api, address, {"cuMemFree_v2", "hipFree"});
}

Error Device::copyToDevice(void *to, const void *from, size_t bytes) const {
  return api->call({"cuMemcpyHtoD_v2", "hipMemcpyHtoD"}, to, from, bytes);
}

Error Device::copyToHost(void *to, const void *from, size_t bytes) const {
  return api->call({"cuMemcpyDtoH_v2", "hipMemcpyDtoH"}, to, from, bytes);
}

Error Device::launch(const DeviceFunction &function, unsigned blocks,
                     unsigned threads, ArrayRef<void *> arguments,
                     Stream stream) const {
  constexpr unsigned kSharedBytes = 0;
  void **extra = nullptr;
  return api->call({"cuLaunchKernel", "hipModuleLaunchKernel"}, function.get(),
                   blocks, 1U, 1U, threads, 1U, 1U, kSharedBytes, stream.handle,
                   arguments.data(), extra);
}

Error Device::synchronize(Stream stream) const {
  return api->call({"cuStreamSynchronize", "hipStreamSynchronize"},
                   stream.handle);
}

Expected<DeviceEvent> Device::record(Stream stream) const {
  DeviceEventHandle *handle = nullptr;
  if (Error error =
          api->call({"cuEventCreate", "hipEventCreateWithFlags"}, &handle, 0U))
    return error;
  DeviceEvent event(handle, [api = api](void *held) {
    consumeError(api->call({"cuEventDestroy_v2", "hipEventDestroy"}, held));
  });
  if (Error error =
          api->call({"cuEventRecord", "hipEventRecord"}, handle, stream.handle))
    return error;
  return event;
}

Error Device::order(const DeviceEvent &event, Stream stream) const {
  return api->call({"cuStreamWaitEvent", "hipStreamWaitEvent"}, stream.handle,
                   event.get(), 0U);
}

Expected<double> Device::time(function_ref<Error()> launches) const {
  DeviceEvent start, end;
  if (Error error = record({}).moveInto(start))
    return error;
  if (Error error = launches())
    return error;
  if (Error error = record({}).moveInto(end))
    return error;
  if (Error error = synchronize())
    return error;
  float milliseconds = 0;
  if (Error error = api->call({"cuEventElapsedTime", "hipEventElapsedTime"},
                              &milliseconds, start.get(), end.get()))
    return error;
  return milliseconds / 1e3;
}
