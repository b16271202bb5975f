//===- Fence.h - Tells when a stream is done with its arrays --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_RUNTIME_FENCE_H
#define ULPINE_RUNTIME_FENCE_H

#include "ulpine/Runtime/Device.h"

#include <atomic>

namespace ulpine {

/// The end of the work that a stream has been given so far. Nothing here voids
/// a graph that is being captured.
class Fence {
public:
  static llvm::Expected<Fence> record(const Device &device, Stream stream);

  /// The number of the capture that the work went into, if any.
  std::optional<uint64_t> getCapture() const { return capture; }
  /// Whether the work will touch its arrays no more. A graph may be replayed
  /// until it is destroyed.
  bool isPassed() const;
  /// Waits on the host, for work that was not captured.
  llvm::Error wait() const;
  /// Puts the later work of `later` after this work. Once a capture has ended,
  /// that is left to whoever replays its graph.
  llvm::Error precede(Stream later) const;

private:
  using Flag = std::shared_ptr<std::atomic<bool>>;

  llvm::Error watchGraph(void *graph);

  Device device;
  Stream stream;
  DeviceEvent event;
  std::optional<uint64_t> capture;
  Flag isGraphDestroyed;
};

} // namespace ulpine

#endif // ULPINE_RUNTIME_FENCE_H
