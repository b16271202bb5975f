//===- VendorApi.cpp - Calls into CUDA or HIP, found at run time ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VendorApi.h"

#include "VendorLibrary.h"

#include "llvm/ADT/StringExtras.h"

#include <dlfcn.h>

using namespace llvm;
using ulpine::DeviceKind;
using ulpine::VendorApi;

Expected<std::shared_ptr<const VendorApi>> VendorApi::open(DeviceKind kind,
                                                           int ordinal) {
  auto api = std::make_shared<VendorApi>();
  api->kind = kind;
  api->ordinal = ordinal;
  if (Error error = api->connect())
    return createStringError("no %s device: %s",
                             kind == DeviceKind::Cuda ? "CUDA" : "HIP",
                             toString(std::move(error)).c_str());
  return api;
}

Error VendorApi::connect() {
  if (Error error = loadVendorLibrary(kind).moveInto(library))
    return error;
  if (Error error = callDirectly({"cuInit", "hipInit"}, 0U))
    return error;
  int count = 0;
  if (Error error =
          callDirectly({"cuDeviceGetCount", "hipGetDeviceCount"}, &count))
    return error;
  if (ordinal < 0 || ordinal >= count)
    return createStringError("the driver has %d, and none with the number %d",
                             count, ordinal);
  return callDirectly({"cuDeviceGet", "hipDeviceGet"}, &device, ordinal);
}

Expected<void *> VendorApi::retainContext() const {
  std::scoped_lock lock(contextMutex);
  if (context)
    return *context;
  void *primary = nullptr;
  if (Error error =
          callDirectly({"cuDevicePrimaryCtxRetain"}, &primary, device))
    return error;
  return context.emplace(primary);
}

Expected<VendorApi::ContextKey> VendorApi::identifyContext() const {
  // Drivers before CUDA 12 have no such number.
  constexpr Routine kGetId = {"cuCtxGetId"};
  uint64_t id = 0;
  if (kind == DeviceKind::Cuda && has(kGetId))
    if (Error error = call(kGetId, nullptr, &id))
      return error;
  return ContextKey(library, kind, ordinal, id);
}

int VendorApi::exchangeCaptureMode(int mode) const {
  // Only a driver without graphs lacks it.
  consumeError(callDirectly({"cuThreadExchangeStreamCaptureMode",
                             "hipThreadExchangeStreamCaptureMode"},
                            &mode));
  return mode;
}

Error VendorApi::asCurrent(function_ref<Error()> work) const {
  int previous = 0;
  if (Error error = enter(previous))
    return error;
  scope_exit restore([&] { consumeError(leave(previous)); });
  return work();
}

Error VendorApi::enter(int &previous) const {
  if (kind == DeviceKind::Cuda) {
    Expected<void *> primary = retainContext();
    return primary ? callDirectly({"cuCtxPushCurrent_v2"}, *primary)
                   : primary.takeError();
  }
  if (Error error = callDirectly({.hip = "hipGetDevice"}, &previous))
    return error;
  return callDirectly({.hip = "hipSetDevice"}, ordinal);
}

Error VendorApi::leave(int previous) const {
  void *popped = nullptr;
  return kind == DeviceKind::Cuda
             ? callDirectly({"cuCtxPopCurrent_v2"}, &popped)
             : callDirectly({.hip = "hipSetDevice"}, previous);
}

void *VendorApi::find(const char *name) const { return dlsym(library, name); }

Error VendorApi::toError(const char *name, int status) const {
  if (status == 0)
    return Error::success();
  const char *text = nullptr;
  if (kind == DeviceKind::Hip) {
    if (void *describe = find("hipGetErrorString"))
      text = reinterpret_cast<const char *(*)(int)>(describe)(status);
    // A framework would otherwise find the error, and take it for its own.
    if (void *forget = find("hipGetLastError"))
      reinterpret_cast<int (*)()>(forget)();
  } else if (void *describe = find("cuGetErrorString")) {
    reinterpret_cast<int (*)(int, const char **)>(describe)(status, &text);
  }
  return createStringError("%s failed with error %d: %s", name, status,
                           text ? text : "no description");
}

Expected<std::string> VendorApi::readName() const {
  std::array<char, 256> name{};
  if (Error error = callDirectly({"cuDeviceGetName", "hipDeviceGetName"},
                                 name.data(), int(name.size() - 1), device))
    return error;
  return name.data();
}

Expected<std::string> VendorApi::readArchitecture() const {
  if (kind == DeviceKind::Cuda) {
    constexpr int kMajorCapability = 75, kMinorCapability = 76;
    std::string architecture = "sm_";
    for (int attribute : {kMajorCapability, kMinorCapability}) {
      int value = 0;
      if (Error error =
              callDirectly({"cuDeviceGetAttribute"}, &value, attribute, device))
        return error;
      architecture += itostr(value);
    }
    return architecture;
  }
  // The layout of hipDeviceProp_t changes between releases, but the only text
  // after the product's name is such as "gfx942:sramecc+:xnack-".
  constexpr size_t kProductNameBytes = 256, kAmpleBytes = 16384;
  std::string properties(kAmpleBytes, '\0');
  const char *current = "hipGetDevicePropertiesR0600";
  if (Error error = callDirectly(
          {.hip = find(current) ? current : "hipGetDeviceProperties"},
          properties.data(), ordinal))
    return error;
  size_t start = properties.find("gfx", kProductNameBytes);
  if (start == std::string::npos)
    return createStringError("the HIP device is no AMD GPU");
  return StringRef(properties).substr(start).take_while(isAlnum).str();
}
