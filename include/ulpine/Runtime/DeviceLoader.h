//===- DeviceLoader.h - LLVM IR to a function on a GPU --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_RUNTIME_DEVICELOADER_H
#define ULPINE_RUNTIME_DEVICELOADER_H

#include "ulpine/Catalog/Target.h"
#include "ulpine/Runtime/Device.h"

namespace ulpine {

/// The device's chip. For one that LLVM does not know, it is older PTX, or the
/// generic target of AMD's family.
llvm::Expected<Target> findTargetOf(const Device &device);

/// AMD's code runs on its own chip only, and PTX on later chips too.
bool runsOnDevice(const Target &target, const Device &device);

/// Compiles optimised IR to an HSACO, or to PTX for the driver to finish, and
/// loads the kernel `entry`. If `ULPINE_DUMP_DIR` names a folder, the IR is
/// also written there, as `entry`.ll.
llvm::Expected<DeviceFunction> loadOnDevice(llvm::StringRef ir,
                                            const std::string &entry,
                                            const Target &target,
                                            const Device &device);

} // namespace ulpine

#endif // ULPINE_RUNTIME_DEVICELOADER_H
