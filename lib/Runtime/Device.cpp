//===- Device.cpp - A GPU, through its vendor's driver --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Runtime/Device.h"

#include "VendorApi.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

#include <map>

using namespace llvm;
using namespace ulpine;

namespace {
/// What outlives its owners in one context. A garbage collector may drop an
/// owner at any time, also while a graph is captured, when waiting for the
/// device or freeing its memory would void that graph.
struct Holdings {
  std::mutex mutex;
  /// By the hash of their image.
  std::map<BLAKE3Result<>, void *> modules;
  std::vector<void *> dropped;
  size_t droppedBytes = 0;
};
} // namespace

static Expected<Holdings &> findHoldings(const VendorApi &api) {
  static std::mutex mutex;
  static auto &all = *new std::map<VendorApi::ContextKey, Holdings>;
  Expected<VendorApi::ContextKey> key = api.identifyContext();
  if (!key)
    return key.takeError();
  std::scoped_lock lock(mutex);
  return all[*key];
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

Error Device::asCurrent(function_ref<void()> work) const {
  return api->asCurrent([&] {
    work();
    return Error::success();
  });
}

Expected<DeviceFunction> Device::load(const std::string &image,
                                      const std::string &entry) const {
  Expected<Holdings &> holdings = findHoldings(*api);
  if (!holdings)
    return holdings.takeError();
  BLAKE3Result<> hash = BLAKE3::hash(arrayRefFromStringRef(image));
  // The lock is not held while the driver compiles.
  std::unique_lock lock(holdings->mutex);
  void *module = holdings->modules[hash];
  lock.unlock();
  if (!module) {
    if (Error error = api->callBesideCaptures(
            {"cuModuleLoadData", "hipModuleLoadData"}, &module, image.c_str()))
      return error;
    lock.lock();
    holdings->modules[hash] = module;
    lock.unlock();
  }
  DeviceFunction function = nullptr;
  if (Error error = api->callBesideCaptures(
          {"cuModuleGetFunction", "hipModuleGetFunction"}, &function, module,
          entry.c_str()))
    return error;
  return function;
}

Expected<DeviceMemory> Device::allocate(size_t bytes, Stream stream) const {
  // Freeing waits for the device, so many small blocks are freed together.
  constexpr size_t kMostDroppedBytes = 64 << 20, kMostDroppedBlocks = 256;
  Expected<Holdings &> holdings = findHoldings(*api);
  if (!holdings)
    return holdings.takeError();
  std::optional<Capture> capture;
  if (Error error = findCapture(stream).moveInto(capture))
    return error;
  std::unique_lock lock(holdings->mutex);
  bool mayFree = !capture && !holdings->dropped.empty();
  bool hasMuch = holdings->droppedBytes >= kMostDroppedBytes ||
                 holdings->dropped.size() >= kMostDroppedBlocks;
  lock.unlock();

  void *address = nullptr;
  auto ask = [&] {
    // CUDA refuses an empty allocation.
    return api->callBesideCaptures({"cuMemAlloc_v2", "hipMalloc"}, &address,
                                   std::max<size_t>(bytes, 1));
  };
  if (mayFree && (hasMuch || errorToBool(ask())))
    if (Error error = freeDropped())
      return error;
  if (!address)
    if (Error error = ask())
      return error;
  return DeviceMemory(address, [owner = &*holdings, bytes](void *block) {
    std::scoped_lock dropping(owner->mutex);
    owner->dropped.push_back(block);
    owner->droppedBytes += bytes;
  });
}

Error Device::freeDropped() const {
  Expected<Holdings &> holdings = findHoldings(*api);
  if (!holdings)
    return holdings.takeError();
  std::unique_lock lock(holdings->mutex);
  std::vector<void *> blocks = std::exchange(holdings->dropped, {});
  size_t bytes = std::exchange(holdings->droppedBytes, 0);
  lock.unlock();
  if (blocks.empty())
    return Error::success();
  // A kernel on any stream may still be using them.
  if (Error error = api->call({"cuCtxSynchronize", "hipDeviceSynchronize"})) {
    lock.lock();
    append_range(holdings->dropped, blocks);
    holdings->droppedBytes += bytes;
    return error;
  }
  for (void *block : blocks)
    if (Error error = api->call({"cuMemFree_v2", "hipFree"}, block))
      return error;
  return Error::success();
}

Error Device::copyToDevice(void *to, const void *from, size_t bytes) const {
  return api->call({"cuMemcpyHtoD_v2", "hipMemcpyHtoD"}, to, from, bytes);
}

Error Device::copyToHost(void *to, const void *from, size_t bytes) const {
  return api->call({"cuMemcpyDtoH_v2", "hipMemcpyDtoH"}, to, from, bytes);
}

Error Device::launch(DeviceFunction function, unsigned blocks, unsigned threads,
                     ArrayRef<void *> arguments, Stream stream) const {
  constexpr unsigned kSharedBytes = 0;
  void **extra = nullptr;
  return api->call({"cuLaunchKernel", "hipModuleLaunchKernel"}, function,
                   blocks, 1U, 1U, threads, 1U, 1U, kSharedBytes, stream.handle,
                   arguments.data(), extra);
}

Error Device::synchronize(Stream stream) const {
  return api->call({"cuStreamSynchronize", "hipStreamSynchronize"},
                   stream.handle);
}

Expected<std::optional<Capture>> Device::findCapture(Stream stream) const {
  constexpr VendorApi::Routine kAsk = {"cuStreamGetCaptureInfo_v2",
                                       "hipStreamGetCaptureInfo_v2"};
  // The default stream is never captured.
  if (!stream.handle || !api->has(kAsk))
    return std::nullopt;
  enum : uint8_t { None, Active };
  int status = None;
  Capture capture{};
  if (Error error = api->call(kAsk, stream.handle, &status, &capture.id,
                              &capture.graph, nullptr, nullptr))
    return error;
  if (status > Active)
    return createStringError(
        "an earlier error has voided the stream's capture");
  return status == Active ? std::optional(capture) : std::nullopt;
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
