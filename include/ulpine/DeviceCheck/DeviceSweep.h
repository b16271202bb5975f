//===- DeviceSweep.h - Sweeps that stay on a GPU --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DEVICECHECK_DEVICESWEEP_H
#define ULPINE_DEVICECHECK_DEVICESWEEP_H

#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Runtime/Device.h"

namespace ulpine {

/// The digest of a recipe whose certificate is exhaustive, on all its inputs.
llvm::Expected<uint64_t> digestOnDevice(const Format &format,
                                        const Recipe &recipe,
                                        const Device &device);

struct EstimateError {
  llvm::StringRef name;
  /// From the exact value, where it and the operand are normal.
  float worstUlp, worstInput;
  /// The same in steps from the correctly rounded value.
  uint64_t worstSteps;
  /// How many results lie outside what the certificates allow for.
  uint64_t outsideEnvelope;
};

/// Each hardware estimate of the device, on 2^`inputBits` evenly spaced inputs.
llvm::Expected<std::vector<EstimateError>>
measureEstimates(const Device &device, unsigned inputBits);

} // namespace ulpine

#endif // ULPINE_DEVICECHECK_DEVICESWEEP_H
