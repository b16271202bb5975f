//===- Fence.cpp - Tells when a stream is done with its arrays ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Runtime/Fence.h"

#include "VendorApi.h"

using namespace llvm;
using namespace ulpine;

Expected<Fence> Fence::record(const Device &device, Stream stream) {
  Fence fence;
  fence.device = device;
  fence.stream = stream;
  std::optional<Capture> capture;
  if (Error error = device.findCapture(stream).moveInto(capture))
    return error;
  if (capture) {
    fence.capture = capture->id;
    if (Error error = fence.watchGraph(capture->graph))
      return error;
  }
  if (Error error = device.record(stream).moveInto(fence.event))
    return error;
  return fence;
}

/// The driver destroys a graph's "user object" with the last copy of the graph,
/// executable ones included.
Error Fence::watchGraph(void *graph) {
  constexpr unsigned kReferences = 1, kNoDestructorSync = 1, kMove = 1;
  isGraphDestroyed = std::make_shared<std::atomic<bool>>(false);
  void (*destroy)(void *) = [](void *held) {
    std::unique_ptr<Flag> flag(static_cast<Flag *>(held));
    **flag = true;
  };
  auto *flag = new Flag(isGraphDestroyed);
  void *object = nullptr;
  if (Error error = device.api->call(
          {"cuUserObjectCreate", "hipUserObjectCreate"}, &object, flag, destroy,
          kReferences, kNoDestructorSync)) {
    delete flag;
    return error;
  }
  return device.api->call(
      {"cuGraphRetainUserObject", "hipGraphRetainUserObject"}, graph, object,
      kReferences, kMove);
}

bool Fence::isPassed() const {
  if (capture)
    return *isGraphDestroyed;
  // "Not ready" comes as an error. A real fault fails the next launch too.
  return !errorToBool(device.api->callBesideCaptures(
      {"cuEventQuery", "hipEventQuery"}, event.get()));
}

Error Fence::wait() const {
  assert(!capture && "captured work has not begun");
  return device.api->callBesideCaptures(
      {"cuEventSynchronize", "hipEventSynchronize"}, event.get());
}

Error Fence::precede(Stream later) const {
  std::optional<Capture> ongoing;
  if (Error error =
          device.findCapture(capture ? stream : later).moveInto(ongoing))
    return error;
  // A graph cannot wait for work outside it.
  if (!capture && ongoing)
    return wait();
  if (capture && (!ongoing || ongoing->id != capture))
    return Error::success();
  return device.order(event, later);
}
