//===- DeviceCheck.h - Holds a GPU to the certificates --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DEVICECHECK_DEVICECHECK_H
#define ULPINE_DEVICECHECK_DEVICECHECK_H

#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Check/Checker.h"
#include "ulpine/Runtime/Device.h"

namespace ulpine {

struct DeviceReport {
  /// A disagreement is one more fault.
  CheckReport report;
  /// Such as "the same digest as the certificate".
  std::string verdict;
};

/// False for another vendor's recipe.
bool suitsDevice(const Recipe &recipe, const Device &device);

/// Runs the checker's sweep with the recipe on the device. A reproducible
/// recipe must give its certificate's digest, or on other inputs than those,
/// the host's. One with hardware estimates must stay within its certified
/// bound.
llvm::Expected<DeviceReport> checkOnDevice(const Function &function,
                                           const Format &format,
                                           const Recipe &recipe,
                                           const Device &device,
                                           const CheckOptions &options);

} // namespace ulpine

#endif // ULPINE_DEVICECHECK_DEVICECHECK_H
