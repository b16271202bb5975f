//===- MockDriver.cpp - Stands in for CUDA and HIP ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Name this library in ULPINE_CUDA_LIBRARY or ULPINE_HIP_LIBRARY. It has one
// device, an sm_90 or a gfx942, whose memory is the host's between guard bytes.
// It cannot run machine code. If ULPINE_DUMP_DIR holds the kernel's LLVM IR, a
// launch runs that on the host; otherwise a launch only moves the clock on.
// Any number above 2 is a stream, whose work is put off until it is waited for.
// MOCK_GPU_FAULT=absent hides the device, =flip changes one copied bit, and
// =loose makes the hardware estimates a few ulps off.

#include "HostKernel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cstring>
#include <deque>
#include <map>
#include <mutex>

using llvm::StringRef;
using ulpine::HostKernel;

namespace {
enum Status : uint16_t {
  Success = 0,
  InvalidValue = 1,
  NoDevice = 100,
  InvalidImage = 200,
  InvalidContext = 201,
  NotFound = 500,
  IllegalAddress = 700,
  MisalignedAddress = 716,
};

constexpr size_t kGuardBytes = 256;
constexpr char kGuard = 0x5a;

struct Module {
  std::optional<HostKernel> kernel;
};

struct Stream {
  std::deque<std::function<int()>> work;
  size_t done = 0;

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
};

std::map<uintptr_t, Stream> streams;
std::mutex mutex;
std::map<char *, size_t, std::greater<>> allocations;
float clockMilliseconds = 0;
thread_local int contextDepth = 0;
} // namespace

static bool hasFault(StringRef fault) {
  return fault == StringRef(std::getenv("MOCK_GPU_FAULT"));
}

static bool isAllocated(char *address, size_t bytes) {
  std::scoped_lock lock(mutex);
  auto found = allocations.lower_bound(address);
  return found != allocations.end() &&
         address + bytes <= found->first + found->second;
}

static bool guardsAreIntact() {
  std::scoped_lock lock(mutex);
  const std::string guard(kGuardBytes, kGuard);
  return llvm::all_of(allocations, [&](const auto &allocation) {
    auto [start, bytes] = allocation;
    return StringRef(start - kGuardBytes, kGuardBytes) == guard &&
           StringRef(start + bytes, kGuardBytes) == guard;
  });
}

static int enqueue(uintptr_t stream, std::function<int()> work) {
  if (stream <= 2)
    return work();
  streams[stream].work.push_back(std::move(work));
  return Success;
}

template <typename T, typename Value> static int give(T *result, Value value) {
  *result = value;
  return Success;
}

// NOLINTBEGIN(readability-identifier-naming): the vendors' names.
extern "C" {

const char *hipGetErrorString(int status) {
  switch (status) {
  case NoDevice:
    return "no device is detected";
  case IllegalAddress:
    return "a guard byte was overwritten";
  case MisalignedAddress:
    return "misaligned address";
  default:
    return "the mock refuses the call";
  }
}

int hipInit(unsigned) { return hasFault("absent") ? NoDevice : Success; }
int hipGetDeviceCount(int *count) { return give(count, 1); }
int hipDeviceGet(int *device, int ordinal) { return give(device, ordinal); }
int hipGetDevice(int *ordinal) { return give(ordinal, 0); }
int hipSetDevice(int ordinal) { return ordinal ? InvalidValue : Success; }

int hipDeviceGetName(char *name, int size, int) {
  std::snprintf(name, size, "Mock GPU");
  return Success;
}

int hipGetDevicePropertiesR0600(char *properties, int) {
  constexpr size_t kArchitectureOffset = 1160;
  llvm::copy(StringRef("gfx942:sramecc+:xnack-"),
             properties + kArchitectureOffset);
  return Success;
}

int hipModuleLoadData(Module **module, const char *image) {
  constexpr size_t kMachineOffset = 18;
  constexpr char kAmdGpu = char(224);
  if (!StringRef(image).starts_with("\177ELF") ||
      image[kMachineOffset] != kAmdGpu)
    return InvalidImage;
  return give(module, new Module);
}

int hipModuleUnload(Module *module) {
  delete module;
  return Success;
}

int hipModuleGetFunction(Module **function, Module *module, const char *name) {
  if (const char *folder = std::getenv("ULPINE_DUMP_DIR")) {
    auto ir =
        llvm::MemoryBuffer::getFile(llvm::Twine(folder) + "/" + name + ".ll");
    if (!ir)
      return NotFound;
    if (llvm::Error error = HostKernel::compile((*ir)->getBuffer(), name,
                                                hasFault("loose") ? 0x1p-21 : 0)
                                .moveInto(module->kernel)) {
      llvm::logAllUnhandledErrors(std::move(error), llvm::errs(), "mock: ");
      return InvalidImage;
    }
  }
  return give(function, module);
}

int hipMalloc(char **address, size_t bytes) {
  size_t padded = llvm::alignTo(bytes, kGuardBytes) + 2 * kGuardBytes;
  auto *start = static_cast<char *>(std::aligned_alloc(kGuardBytes, padded));
  std::memset(start, kGuard, padded);
  std::scoped_lock lock(mutex);
  allocations[start + kGuardBytes] = bytes;
  return give(address, start + kGuardBytes);
}

int hipFree(char *address) {
  std::scoped_lock lock(mutex);
  if (!allocations.erase(address))
    return InvalidValue;
  std::free(address - kGuardBytes);
  return Success;
}

int hipMemcpyHtoD(char *to, const char *from, size_t bytes) {
  if (!isAllocated(to, bytes))
    return InvalidValue;
  std::memcpy(to, from, bytes);
  return Success;
}

int hipMemcpyDtoH(char *to, char *from, size_t bytes) {
  if (!isAllocated(from, bytes))
    return InvalidValue;
  std::memcpy(to, from, bytes);
  if (hasFault("flip") && bytes)
    to[0] ^= 1;
  return Success;
}

int hipModuleLaunchKernel(Module *function, unsigned blocks, unsigned blocksY,
                          unsigned blocksZ, unsigned threads, unsigned threadsY,
                          unsigned threadsZ, unsigned, uintptr_t stream,
                          void **arguments, void **) {
  if (!blocks || !threads || threads > 1024 ||
      uint64_t(blocks) * threads > UINT32_MAX ||
      blocksY * blocksZ * threadsY * threadsZ != 1)
    return InvalidValue;
  clockMilliseconds += 1;
  if (!function->kernel)
    return Success;
  std::vector<uint64_t> words = function->kernel->copyArguments(arguments);
  return enqueue(stream, [=]() mutable -> int {
    auto pointers = llvm::to_vector_of<void *>(llvm::make_pointer_range(words));
    for (unsigned block = 0; block < blocks; ++block)
      if (function->kernel->runBlock({blocks, threads}, block, pointers.data()))
        return MisalignedAddress;
    return guardsAreIntact() ? Success : IllegalAddress;
  });
}

/// No vendor has this. It reaches far into a grid that is too large to run.
int mockRunBlock(const char *ir, const char *entry, unsigned blocks,
                 unsigned threads, unsigned block, void **arguments) {
  HostKernel kernel = cantFail(HostKernel::compile(ir, entry));
  return kernel.runBlock({blocks, threads}, block, arguments)
             ? MisalignedAddress
             : Success;
}

int hipStreamSynchronize(uintptr_t stream) {
  return stream <= 2 ? Success : streams[stream].runUpTo(streams[stream].end());
}
int hipDeviceSynchronize() {
  int status = Success;
  for (uintptr_t stream : llvm::make_first_range(streams))
    status = std::max(status, hipStreamSynchronize(stream));
  return status;
}
int hipStreamWaitEvent(uintptr_t stream, Event *event, unsigned) {
  return enqueue(stream, [event = *event] {
    return streams[event.stream].runUpTo(event.position);
  });
}
int hipEventCreateWithFlags(Event **event, unsigned) {
  return give(event, new Event());
}
int hipEventRecord(Event *event, uintptr_t stream) {
  return give(event, Event{stream, streams[stream].end(), clockMilliseconds});
}
int hipEventElapsedTime(float *elapsed, Event *start, Event *end) {
  return give(elapsed, end->milliseconds - start->milliseconds);
}
int hipEventDestroy(Event *event) {
  delete event;
  return Success;
}

int cuGetErrorString(int status, const char **text) {
  return give(text, hipGetErrorString(status));
}
int cuDeviceGetAttribute(int *value, int attribute, int) {
  constexpr int kMajorCapability = 75;
  return give(value, attribute == kMajorCapability ? 9 : 0);
}
int cuDevicePrimaryCtxRetain(void **context, int) {
  return give(context, &mutex);
}
int cuCtxPushCurrent_v2(void *context) {
  ++contextDepth;
  return context == &mutex ? Success : InvalidContext;
}
int cuCtxPopCurrent_v2(void **context) {
  --contextDepth;
  return give(context, &mutex);
}
int cuModuleLoadData(Module **module, const char *image) {
  if (contextDepth != 1)
    return InvalidContext;
  StringRef text(image);
  if (!text.contains(".entry ") && !text.starts_with("\177ELF"))
    return InvalidImage;
  return give(module, new Module);
}

#define SAME_AS(hip, cuda) decltype(hip)(cuda) __attribute__((alias(#hip)))
SAME_AS(hipInit, cuInit);
SAME_AS(hipGetDeviceCount, cuDeviceGetCount);
SAME_AS(hipDeviceGet, cuDeviceGet);
SAME_AS(hipDeviceGetName, cuDeviceGetName);
SAME_AS(hipModuleUnload, cuModuleUnload);
SAME_AS(hipModuleGetFunction, cuModuleGetFunction);
SAME_AS(hipMalloc, cuMemAlloc_v2);
SAME_AS(hipFree, cuMemFree_v2);
SAME_AS(hipMemcpyHtoD, cuMemcpyHtoD_v2);
SAME_AS(hipMemcpyDtoH, cuMemcpyDtoH_v2);
SAME_AS(hipModuleLaunchKernel, cuLaunchKernel);
SAME_AS(hipStreamSynchronize, cuStreamSynchronize);
SAME_AS(hipDeviceSynchronize, cuCtxSynchronize);
SAME_AS(hipStreamWaitEvent, cuStreamWaitEvent);
SAME_AS(hipEventCreateWithFlags, cuEventCreate);
SAME_AS(hipEventRecord, cuEventRecord);
SAME_AS(hipEventElapsedTime, cuEventElapsedTime);
SAME_AS(hipEventDestroy, cuEventDestroy_v2);

} // extern "C"
// NOLINTEND(readability-identifier-naming)
