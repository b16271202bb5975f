//===- MockDriver.cpp - Stands in for CUDA and HIP ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Name this library in ULPINE_CUDA_LIBRARY or ULPINE_HIP_LIBRARY. It has two
// devices, whose memory is the host's between guard bytes. Each is an sm_90 or
// a gfx942, unless MOCK_GPU_CHIP_0 or MOCK_GPU_CHIP_1 names another chip.
// It cannot run machine code. If ULPINE_DUMP_DIR holds the kernel's LLVM IR, a
// launch runs that on the host; otherwise a launch only moves the clock on.
// MOCK_GPU_FAULT=absent hides the devices, =flip changes one copied bit, =small
// leaves a megabyte of memory, and =loose makes the hardware estimates a few
// ulps off.

#include "MockDriver.h"

#include "HostKernel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cstring>
#include <map>
#include <mutex>

using llvm::StringRef;
using ulpine::HostKernel;
using namespace ulpine::mock;

namespace {
constexpr size_t kGuardBytes = 256;
constexpr char kGuard = 0x5a;
constexpr int kDevices = 2;

struct Context {
  int device, resets = 0;
};

struct Module {
  int device;
  std::optional<HostKernel> kernel;
};

std::mutex mutex;
std::map<char *, size_t, std::greater<>> allocations;
std::array<Context, kDevices> contexts = {{{0}, {1}}};
std::array<int, kDevices> retains;
int loadedModules = 0;
thread_local std::vector<Context *> contextStack;
thread_local int hipDevice = 0;
} // namespace

static StringRef chipOf(int device, StringRef usual) {
  StringRef chip = std::getenv(device ? "MOCK_GPU_CHIP_1" : "MOCK_GPU_CHIP_0");
  return chip.empty() ? usual : chip;
}

static int currentDevice() {
  return contextStack.empty() ? hipDevice : contextStack.back()->device;
}

static int addModule(Module **module) {
  ++loadedModules;
  return voidsCaptures() ? IllegalInCapture
                         : give(module, new Module{currentDevice()});
}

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

// NOLINTBEGIN(readability-identifier-naming): the vendors' names.
extern "C" {

const char *hipGetErrorString(int status) {
  switch (status) {
  case NoDevice:
    return "no device is detected";
  case OutOfMemory:
    return "out of memory";
  case IllegalInCapture:
    return "not permitted while a stream is capturing";
  case IllegalAddress:
    return "a guard byte was overwritten";
  case MisalignedAddress:
    return "misaligned address";
  default:
    return "the mock refuses the call";
  }
}

int hipInit(unsigned) { return hasFault("absent") ? NoDevice : Success; }
int hipGetDeviceCount(int *count) { return give(count, kDevices); }
int hipDeviceGet(int *device, int ordinal) { return give(device, ordinal); }
int hipGetDevice(int *ordinal) { return give(ordinal, currentDevice()); }
int hipSetDevice(int ordinal) {
  return ordinal < kDevices ? give(&hipDevice, ordinal) : InvalidValue;
}

int hipDeviceGetName(char *name, int size, int) {
  std::snprintf(name, size, "Mock GPU");
  return Success;
}

int hipGetDevicePropertiesR0600(char *properties, int device) {
  constexpr size_t kArchitectureOffset = 1160;
  llvm::copy(chipOf(device, "gfx942:sramecc+:xnack-"),
             properties + kArchitectureOffset);
  return Success;
}

int hipModuleLoadData(Module **module, const char *image) {
  constexpr size_t kMachineOffset = 18;
  constexpr char kAmdGpu = char(224);
  if (!StringRef(image).starts_with("\177ELF") ||
      image[kMachineOffset] != kAmdGpu)
    return InvalidImage;
  return addModule(module);
}

int hipModuleGetFunction(Module **function, Module *module, const char *name) {
  if (const char *folder = std::getenv("ULPINE_DUMP_DIR");
      folder && !module->kernel) {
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
  if (voidsCaptures())
    return IllegalInCapture;
  std::scoped_lock lock(mutex);
  if (hasFault("small") &&
      llvm::sum_of(llvm::make_second_range(allocations), bytes) > 1 << 20)
    return OutOfMemory;
  size_t padded = llvm::alignTo(bytes, kGuardBytes) + 2 * kGuardBytes;
  auto *start = static_cast<char *>(std::aligned_alloc(kGuardBytes, padded));
  std::memset(start, kGuard, padded);
  allocations[start + kGuardBytes] = bytes;
  return give(address, start + kGuardBytes);
}

int hipFree(char *address) {
  if (voidsCaptures())
    return IllegalInCapture;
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
  if (function->device != currentDevice())
    return InvalidHandle;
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

// No vendor has the routines whose names begin with "mock".

int mockCountRetains(int device) { return retains[device]; }
int mockCountModules() { return loadedModules; }
int mockCountAllocations() { return int(allocations.size()); }

/// It reaches far into a grid that is too large to run.
int mockRunBlock(const char *ir, const char *entry, unsigned blocks,
                 unsigned threads, unsigned block, void **arguments) {
  HostKernel kernel = cantFail(HostKernel::compile(ir, entry));
  return kernel.runBlock({blocks, threads}, block, arguments)
             ? MisalignedAddress
             : Success;
}

int cuGetErrorString(int status, const char **text) {
  return give(text, hipGetErrorString(status));
}
int cuDeviceGetAttribute(int *value, int attribute, int device) {
  constexpr int kMajorCapability = 75;
  int number = 0;
  if (chipOf(device, "sm_90").drop_front(3).getAsInteger(10, number))
    return InvalidValue;
  return give(value, attribute == kMajorCapability ? number / 10 : number % 10);
}
int cuDevicePrimaryCtxRetain(Context **context, int device) {
  ++retains[device];
  return give(context, &contexts[device]);
}
int cuDevicePrimaryCtxReset_v2(int device) {
  ++contexts[device].resets;
  return Success;
}
int cuCtxGetId(Context *, uint64_t *id) {
  if (contextStack.empty())
    return InvalidContext;
  auto [device, resets] = *contextStack.back();
  return give(id, resets * kDevices + device);
}
int cuCtxPushCurrent_v2(Context *context) {
  if (!context)
    return InvalidContext;
  contextStack.push_back(context);
  return Success;
}
int cuCtxPopCurrent_v2(Context **context) {
  if (contextStack.empty())
    return InvalidContext;
  *context = contextStack.back();
  contextStack.pop_back();
  return Success;
}
int cuModuleLoadData(Module **module, const char *image) {
  if (contextStack.size() != 1)
    return InvalidContext;
  StringRef text(image);
  if (!text.contains(".entry ") && !text.starts_with("\177ELF"))
    return InvalidImage;
  return addModule(module);
}

SAME_AS(hipInit, cuInit);
SAME_AS(hipGetDeviceCount, cuDeviceGetCount);
SAME_AS(hipDeviceGet, cuDeviceGet);
SAME_AS(hipDeviceGetName, cuDeviceGetName);
SAME_AS(hipModuleGetFunction, cuModuleGetFunction);
SAME_AS(hipMalloc, cuMemAlloc_v2);
SAME_AS(hipFree, cuMemFree_v2);
SAME_AS(hipMemcpyHtoD, cuMemcpyHtoD_v2);
SAME_AS(hipMemcpyDtoH, cuMemcpyDtoH_v2);
SAME_AS(hipModuleLaunchKernel, cuLaunchKernel);

} // extern "C"
// NOLINTEND(readability-identifier-naming)
