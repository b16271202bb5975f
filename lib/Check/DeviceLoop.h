//===- DeviceLoop.h - A recipe that runs on a GPU -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_DEVICELOOP_H
#define ULPINE_LIB_CHECK_DEVICELOOP_H

#include "ulpine/Check/Column.h"
#include "ulpine/Check/Judge.h"
#include "ulpine/Runtime/Device.h"

#include <mutex>

namespace ulpine {

class DeviceLoop {
public:
  /// A launch is slow beside a batch, so a sweep gathers this many inputs.
  static constexpr size_t kInputsPerLaunch = 1 << 18;

  DeviceLoop(const Device &device, const Graph &graph)
      : device(device), graph(graph) {}

  /// Compiles the graph for the device.
  llvm::Error load();

  /// A column for each result, or none after a failure. Any thread may
  /// call it, with a multiple of 256 inputs.
  std::vector<Column> run(llvm::ArrayRef<Operands> inputs);
  llvm::Error getFailure() const;

private:
  llvm::Expected<std::vector<Column>>
  tryToRun(llvm::ArrayRef<Operands> inputs) const;

  const Device &device;
  const Graph &graph;
  DeviceFunction function;
  mutable std::mutex mutex;
  std::string failure;
};

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_DEVICELOOP_H
