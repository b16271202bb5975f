//===- VendorApi.h - Calls into CUDA or HIP, found at run time ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_RUNTIME_VENDORAPI_H
#define ULPINE_LIB_RUNTIME_VENDORAPI_H

#include "ulpine/Runtime/Device.h"

#include "llvm/ADT/ScopeExit.h"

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

  /// Calls a routine with this device as the thread's current one. The
  /// arguments must have the sizes of its parameters.
  template <typename... Arguments>
  llvm::Error call(Routine routine, Arguments... arguments) const {
    int previous = 0;
    if (llvm::Error error = enter(previous))
      return error;
    llvm::scope_exit restore([&] { llvm::consumeError(leave(previous)); });
    return callDirectly(routine, arguments...);
  }

  llvm::Expected<std::string> readName() const;
  llvm::Expected<std::string> readArchitecture() const;

private:
  template <typename... Arguments>
  llvm::Error callDirectly(Routine routine, Arguments... arguments) const {
    const char *name = kind == DeviceKind::Cuda ? routine.cuda : routine.hip;
    auto *entry = reinterpret_cast<int (*)(Arguments...)>(find(name));
    if (!entry)
      return llvm::createStringError("the library lacks %s", name);
    return toError(name, entry(arguments...));
  }

  llvm::Error connect();
  llvm::Error enter(int &previous) const;
  llvm::Error leave(int previous) const;
  void *find(const char *name) const;
  llvm::Error toError(const char *name, int status) const;

  DeviceKind kind = DeviceKind::Cuda;
  void *library = nullptr;
  int ordinal = 0, device = 0;
  /// CUDA's primary context, which frameworks share. It is never released.
  void *context = nullptr;
};

} // namespace ulpine

#endif // ULPINE_LIB_RUNTIME_VENDORAPI_H
