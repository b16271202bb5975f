//===- VendorApi.h - Calls into CUDA or HIP, found at run time ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_RUNTIME_VENDORAPI_H
#define ULPINE_LIB_RUNTIME_VENDORAPI_H

#include "ulpine/Runtime/Device.h"

#include "llvm/ADT/ScopeExit.h"

#include <mutex>

namespace ulpine {

/// One device of a loaded library. The two vendors' routines differ in little
/// but their names, so a call gives both.
class VendorApi {
public:
  struct Routine {
    const char *cuda, *hip;
  };

  static llvm::Expected<std::shared_ptr<const VendorApi>> open(DeviceKind kind,
                                                               int ordinal);

  /// Does `work` with this device as the thread's current one. The first use
  /// makes CUDA's context, which takes hundreds of megabytes.
  llvm::Error asCurrent(llvm::function_ref<llvm::Error()> work) const;

  /// Calls a routine on this device. The arguments must have the sizes of its
  /// parameters.
  template <typename... Arguments>
  llvm::Error call(Routine routine, Arguments... arguments) const {
    return asCurrent([&] { return callDirectly(routine, arguments...); });
  }

  /// For a call that is no part of a graph which any stream may be capturing.
  /// The driver would otherwise refuse it, and void that graph.
  template <typename... Arguments>
  llvm::Error callBesideCaptures(Routine routine,
                                 Arguments... arguments) const {
    return asCurrent([&] {
      constexpr int kRelaxed = 2;
      int mode = exchangeCaptureMode(kRelaxed);
      llvm::scope_exit restore([&] { exchangeCaptureMode(mode); });
      return callDirectly(routine, arguments...);
    });
  }

  bool has(Routine routine) const { return find(nameOf(routine)); }

  /// The library, the device, and CUDA's number for the context, which changes
  /// when a reset destroys all that was loaded and allocated.
  using ContextKey = std::tuple<void *, DeviceKind, int, uint64_t>;
  llvm::Expected<ContextKey> identifyContext() const;

  /// These make no context.
  llvm::Expected<std::string> readName() const;
  llvm::Expected<std::string> readArchitecture() const;

private:
  const char *nameOf(Routine routine) const {
    return kind == DeviceKind::Cuda ? routine.cuda : routine.hip;
  }
  template <typename... Arguments>
  llvm::Error callDirectly(Routine routine, Arguments... arguments) const {
    const char *name = nameOf(routine);
    auto *entry = reinterpret_cast<int (*)(Arguments...)>(find(name));
    if (!entry)
      return llvm::createStringError("the library lacks %s", name);
    return toError(name, entry(arguments...));
  }

  llvm::Error connect();
  llvm::Expected<void *> retainContext() const;
  int exchangeCaptureMode(int mode) const;
  llvm::Error enter(int &previous) const;
  llvm::Error leave(int previous) const;
  void *find(const char *name) const;
  llvm::Error toError(const char *name, int status) const;

  DeviceKind kind = DeviceKind::Cuda;
  void *library = nullptr;
  int ordinal = 0, device = 0;
  /// CUDA's primary context, which frameworks share. It is never released.
  mutable std::optional<void *> context;
  mutable std::mutex contextMutex;
};

} // namespace ulpine

#endif // ULPINE_LIB_RUNTIME_VENDORAPI_H
