//===- VendorLibrary.h - Finds the CUDA driver or the HIP runtime ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_RUNTIME_VENDORLIBRARY_H
#define ULPINE_LIB_RUNTIME_VENDORLIBRARY_H

#include "ulpine/Runtime/Device.h"

namespace ulpine {

/// A handle for `dlsym`. The library is never unloaded.
llvm::Expected<void *> loadVendorLibrary(DeviceKind kind);

} // namespace ulpine

#endif // ULPINE_LIB_RUNTIME_VENDORLIBRARY_H
