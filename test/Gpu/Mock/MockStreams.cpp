//===- MockStreams.cpp - The mock's streams, events and graphs ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Any number above 2 is a stream, whose work is put off until it is waited for.
// Every capture is in the global mode, and a graph needs no instantiation.

#include "MockDriver.h"

#include "llvm/ADT/STLExtras.h"

#include <deque>
#include <map>

using namespace ulpine::mock;

namespace {
struct UserObject {
  void *argument;
  void (*destroy)(void *);
};

struct Graph {
  uint64_t id;
  std::vector<std::function<int()>> work;
  std::vector<UserObject> objects;
  bool isVoid = false;
};

struct Stream {
  std::deque<std::function<int()>> work;
  size_t done = 0;
  Graph *capture = nullptr;

  size_t end() const { return done + work.size(); }
  int runUpTo(size_t position) {
    int status = Success;
    while (done < position) {
      auto next = std::move(work.front());
      work.pop_front();
      ++done;
      status = std::max(status, next());
    }
    return status;
  }
};

struct Event {
  uintptr_t stream;
  size_t position;
  float milliseconds;
  uint64_t capture;
};

constexpr int kRelaxed = 2;
std::map<uintptr_t, Stream> streams;
thread_local int captureMode = 0;
} // namespace

static bool voidEveryCapture() {
  bool isAny = false;
  for (Stream &stream : llvm::make_second_range(streams))
    if (stream.capture)
      isAny = stream.capture->isVoid = true;
  return isAny;
}

static uint64_t captureOf(uintptr_t stream) {
  Graph *graph = streams[stream].capture;
  return graph ? graph->id : 0;
}

static int refuseInCapture() {
  voidEveryCapture();
  return IllegalInCapture;
}

bool ulpine::mock::voidsCaptures() {
  return captureMode != kRelaxed && voidEveryCapture();
}

int ulpine::mock::enqueue(uintptr_t stream, std::function<int()> work) {
  if (stream <= 2)
    return work();
  if (Graph *graph = streams[stream].capture)
    graph->work.push_back(std::move(work));
  else
    streams[stream].work.push_back(std::move(work));
  return Success;
}

// NOLINTBEGIN(readability-identifier-naming): the vendors' names.
extern "C" {

int hipStreamSynchronize(uintptr_t stream) {
  if (captureOf(stream) || voidsCaptures())
    return refuseInCapture();
  return streams[stream].runUpTo(streams[stream].end());
}
int hipDeviceSynchronize() {
  if (voidEveryCapture())
    return IllegalInCapture;
  int status = Success;
  for (uintptr_t stream : llvm::make_first_range(streams))
    status = std::max(status, hipStreamSynchronize(stream));
  return status;
}
int hipStreamWaitEvent(uintptr_t stream, Event *event, unsigned) {
  if (event->capture != captureOf(stream))
    return refuseInCapture();
  return enqueue(stream, [event = *event] {
    return streams[event.stream].runUpTo(event.position);
  });
}

int hipEventCreateWithFlags(Event **event, unsigned) {
  return give(event, new Event());
}
int hipEventRecord(Event *event, uintptr_t stream) {
  return give(event, Event{stream, streams[stream].end(), clockMilliseconds,
                           captureOf(stream)});
}
int hipEventQuery(Event *event) {
  if (event->capture || voidsCaptures())
    return refuseInCapture();
  return streams[event->stream].done < event->position ? NotReady : Success;
}
int hipEventSynchronize(Event *event) {
  if (event->capture || voidsCaptures())
    return refuseInCapture();
  return streams[event->stream].runUpTo(event->position);
}
int hipEventElapsedTime(float *elapsed, Event *start, Event *end) {
  return give(elapsed, end->milliseconds - start->milliseconds);
}
int hipEventDestroy(Event *event) {
  delete event;
  return Success;
}

int hipThreadExchangeStreamCaptureMode(int *mode) {
  std::swap(*mode, captureMode);
  return Success;
}
int hipStreamBeginCapture(uintptr_t stream, int) {
  static uint64_t captures = 0;
  return give(&streams[stream].capture, new Graph{++captures});
}
int hipStreamEndCapture(uintptr_t stream, Graph **graph) {
  *graph = std::exchange(streams[stream].capture, nullptr);
  return (*graph)->isVoid ? IllegalInCapture : Success;
}
int hipStreamGetCaptureInfo_v2(uintptr_t stream, int *status, uint64_t *id,
                               Graph **graph, void *, void *) {
  *graph = streams[stream].capture;
  *id = captureOf(stream);
  return give(status, *graph ? 1 + (*graph)->isVoid : 0);
}
int hipGraphLaunch(Graph *graph, uintptr_t stream) {
  for (const std::function<int()> &work : graph->work)
    if (int status = enqueue(stream, work))
      return status;
  return Success;
}
int hipGraphDestroy(Graph *graph) {
  for (UserObject object : graph->objects)
    object.destroy(object.argument);
  delete graph;
  return Success;
}
int hipUserObjectCreate(UserObject **object, void *argument,
                        void (*destroy)(void *), unsigned, unsigned) {
  return give(object, new UserObject{argument, destroy});
}
int hipGraphRetainUserObject(Graph *graph, UserObject *object, unsigned,
                             unsigned) {
  graph->objects.push_back(*object);
  delete object;
  return Success;
}

SAME_AS(hipStreamSynchronize, cuStreamSynchronize);
SAME_AS(hipDeviceSynchronize, cuCtxSynchronize);
SAME_AS(hipStreamWaitEvent, cuStreamWaitEvent);
SAME_AS(hipEventCreateWithFlags, cuEventCreate);
SAME_AS(hipEventRecord, cuEventRecord);
SAME_AS(hipEventQuery, cuEventQuery);
SAME_AS(hipEventSynchronize, cuEventSynchronize);
SAME_AS(hipEventElapsedTime, cuEventElapsedTime);
SAME_AS(hipEventDestroy, cuEventDestroy_v2);
SAME_AS(hipThreadExchangeStreamCaptureMode, cuThreadExchangeStreamCaptureMode);
SAME_AS(hipStreamGetCaptureInfo_v2, cuStreamGetCaptureInfo_v2);
SAME_AS(hipUserObjectCreate, cuUserObjectCreate);
SAME_AS(hipGraphRetainUserObject, cuGraphRetainUserObject);

} // extern "C"
// NOLINTEND(readability-identifier-naming)
