//===- Running.cpp - Runs a kernel on the CPU or a GPU --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Kernels/Running.h"

#include "Calls.h"
#include "Definition.h"
#include "ulpine/Runtime/DeviceLoader.h"
#include "ulpine/Runtime/FloatMode.h"

#include "llvm/Support/Threading.h"

#include <atomic>
#include <thread>

using namespace ulpine;
using namespace ulpine::kernels;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::Twine;

static uint64_t startOf(const ArrayView &array) {
  return reinterpret_cast<uintptr_t>(array.data);
}
static uint64_t sizeOf(const ArrayView &array) {
  return array.length * bytesOf(array.type);
}

static Error checkArray(const Kernel &kernel, const Parameter &parameter,
                        const ArrayView &array, uint64_t length) {
  auto wrong = [&](const Twine &got, const Twine &needs) {
    return gotButNeeds(kernel.getName(), got + " for '" + parameter.name + "'",
                       needs);
  };
  if (array.type != parameter.type)
    return wrong(nameOf(array.type), nameOf(parameter.type));
  if (parameter.role == Role::Output && !array.isWritable)
    return wrong("a read-only array", "a writable one");
  if (parameter.role != Role::Row && array.length != length)
    return wrong(countOf(array.length, "element"), Twine(length));
  if (length != 0 && (array.length == 0 || length % array.length != 0))
    return wrong(countOf(array.length, "element"),
                 "a number that divides " + Twine(length));
  return Error::success();
}

/// Threads would race on such arrays.
static Error checkOverlaps(const Kernel &kernel, ArrayRef<Argument> arguments) {
  auto pairs = llvm::zip_equal(kernel.getParameters(), arguments);
  for (const auto &[output, written] : pairs) {
    if (output.role != Role::Output)
      continue;
    const auto &a = std::get<ArrayView>(written);
    for (const auto &[other, argument] : pairs) {
      const auto *b = std::get_if<ArrayView>(&argument);
      if (!b || &other == &output || startOf(a) >= startOf(*b) + sizeOf(*b) ||
          startOf(*b) >= startOf(a) + sizeOf(a))
        continue;
      if (other.role == Role::Output || a.data != b->data ||
          a.length != b->length || sizeOf(a) != sizeOf(*b))
        return gotButNeeds(kernel.getName(),
                           "'" + output.name + "' overlapping '" + other.name +
                               "'",
                           "an output that is apart, or the same as an input");
    }
  }
  return Error::success();
}

Error kernels::checkCount(const Kernel &kernel, size_t arguments) {
  size_t parameters = kernel.getParameters().size();
  if (arguments == parameters)
    return Error::success();
  return gotButNeeds(kernel.getName(), countOf(arguments, "argument"),
                     Twine(parameters));
}

Error kernels::checkKind(const Kernel &kernel, const Parameter &parameter,
                         bool isArray) {
  if ((parameter.role != Role::Scalar) == isArray)
    return Error::success();
  return gotButNeeds(kernel.getName(),
                     (isArray ? "an array for '" : "a number for '") +
                         parameter.name + "'",
                     isArray ? "a number" : "an array");
}

Error kernels::checkAlignment(const Kernel &kernel, const Parameter &parameter,
                              uint64_t address) {
  if (address % bytesOf(parameter.type) == 0)
    return Error::success();
  return gotButNeeds(kernel.getName(),
                     "misaligned elements for '" + parameter.name + "'",
                     "aligned ones on a GPU");
}

Expected<uint64_t> kernels::encodeScalar(const Kernel &kernel,
                                         const Parameter &scalar,
                                         double number) {
  DefaultFloatMode mode;
  ElementType working = kernel.getWorkingType(scalar);
  if (bytesOf(working) < bytesOf(scalar.type))
    number = formatOf(working).decode(formatOf(working).encode(number));
  return encode(kernel.getName(), number, scalar.type);
}

/// The last word is the length.
static Expected<Words> pack(const Kernel &kernel,
                            ArrayRef<Argument> arguments) {
  ArrayRef<Parameter> parameters = kernel.getParameters();
  if (kernel.hasRowStrides())
    return gotButNeeds(kernel.getName(), "arrays without strides", "rows");
  if (Error error = checkCount(kernel, arguments.size()))
    return error;
  std::optional<uint64_t> length;
  for (const auto &[parameter, argument] :
       llvm::zip_equal(parameters, arguments)) {
    const auto *array = std::get_if<ArrayView>(&argument);
    if (Error error = checkKind(kernel, parameter, array))
      return error;
    if (!length && array && parameter.role != Role::Row)
      length = array->length;
  }

  Words words;
  for (const auto &[parameter, argument] :
       llvm::zip_equal(parameters, arguments)) {
    if (const auto *number = std::get_if<double>(&argument)) {
      if (Error error = encodeScalar(kernel, parameter, *number)
                            .moveInto(words.emplace_back()))
        return error;
      continue;
    }
    const auto &array = std::get<ArrayView>(argument);
    if (Error error = checkArray(kernel, parameter, array, length.value_or(0)))
      return error;
    words.push_back(startOf(array));
    if (parameter.role == Role::Row)
      words.push_back(array.length);
  }
  words.push_back(length.value_or(0));
  if (Error error = checkOverlaps(kernel, arguments))
    return error;
  return words;
}

void kernels::shareAmongThreads(
    uint64_t length, unsigned threads,
    llvm::function_ref<void(uint64_t, uint64_t)> work) {
  // A share takes several times as long as starting a thread.
  constexpr uint64_t kShare = 1 << 18;
  uint64_t shares = length / kShare;
  if (shares < 2)
    threads = 1;
  else if (threads == 0)
    threads = llvm::hardware_concurrency().compute_thread_count();

  std::atomic<uint64_t> next = 0;
  auto takeShares = [&] {
    DefaultFloatMode mode;
    for (uint64_t start = 0; (start = next.fetch_add(kShare)) < length;)
      work(start, std::min(start + kShare, length));
  };
  // No pool: one would not survive a fork.
  std::vector<std::jthread> helpers;
  try {
    while (helpers.size() + 1 < std::min<uint64_t>(threads, shares))
      helpers.emplace_back(takeShares);
  } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch)
    // The threads that did start take all the shares.
  }
  takeShares();
}

Error CpuKernel::run(ArrayRef<Argument> arguments, unsigned threads) const {
  Expected<Words> packed = pack(kernel, arguments);
  if (!packed)
    return packed.takeError();
  shareAmongThreads(packed->back(), threads, [&](uint64_t start, uint64_t end) {
    Words words = *packed;
    words.back() = end;
    words.push_back(start);
    entry(pointersTo(words).data());
  });
  return Error::success();
}

void CpuKernel::runUnchecked(ArrayRef<char *> arrays, uint64_t length) const {
  Words words;
  for (char *array : arrays)
    words.push_back(reinterpret_cast<uintptr_t>(array));
  words.append({length, 0});
  DefaultFloatMode mode;
  entry(pointersTo(words).data());
}

Expected<GpuKernel> GpuKernel::load(const Kernel &kernel,
                                    const Device &device) {
  const Target &target = kernel.getTarget();
  if (!runsOnDevice(target, device))
    return gotButNeeds(kernel.getName(), "target '" + target.name + "'",
                       device.getArchitecture() + ", for the " +
                           device.getName());
  Expected<std::string> ir = kernel.emit("llvm");
  if (!ir)
    return ir.takeError();
  Expected<DeviceFunction> function =
      loadOnDevice(*ir, kernel.getSymbol(), target, device);
  if (!function)
    return function.takeError();
  return GpuKernel(kernel, device, *function);
}

Error GpuKernel::launch(ArrayRef<Argument> arguments, Stream stream) const {
  Expected<Words> words = pack(kernel, arguments);
  if (!words)
    return words.takeError();
  for (const auto &[parameter, argument] :
       llvm::zip_equal(kernel.getParameters(), arguments))
    if (const auto *array = std::get_if<ArrayView>(&argument))
      if (Error error = checkAlignment(kernel, parameter, startOf(*array)))
        return error;
  return launchGrid(llvm::divideCeil(words->back(), kernel.getVec()),
                    pointersTo(*words), stream);
}

Error GpuKernel::launchGrid(uint64_t chunks, ArrayRef<void *> arguments,
                            Stream stream) const {
  // HIP counts a grid's threads in 32 bits. The kernel loops over the rest.
  unsigned threads = kernel.getBlock();
  uint64_t blocks = std::min<uint64_t>(llvm::divideCeil(chunks, threads),
                                       UINT32_MAX / threads);
  return blocks ? device.launch(function, blocks, threads, arguments, stream)
                : Error::success();
}

Error GpuKernel::runWithCopies(ArrayRef<Argument> arguments) const {
  if (Error error = pack(kernel, arguments).takeError())
    return error;
  if (Error error = copyAndLaunch(arguments))
    return error;
  return device.freeDropped();
}

Error GpuKernel::copyAndLaunch(ArrayRef<Argument> arguments) const {
  std::vector<Argument> copies(arguments);
  std::vector<DeviceMemory> memories(arguments.size());
  ArrayRef<Parameter> parameters = kernel.getParameters();
  for (auto [parameter, copy, memory] :
       llvm::zip_equal(parameters, copies, memories)) {
    auto *array = std::get_if<ArrayView>(&copy);
    if (!array || array->length == 0)
      continue;
    if (Error error = device.allocate(sizeOf(*array)).moveInto(memory))
      return error;
    if (parameter.role != Role::Output)
      if (Error error =
              device.copyToDevice(memory.get(), array->data, sizeOf(*array)))
        return error;
    array->data = memory.get();
  }
  if (Error error = launch(copies))
    return error;
  for (const auto &[parameter, argument, memory] :
       llvm::zip_equal(parameters, arguments, memories)) {
    if (parameter.role != Role::Output || !memory)
      continue;
    const auto &array = std::get<ArrayView>(argument);
    if (Error error = device.copyToHost(const_cast<void *>(array.data),
                                        memory.get(), sizeOf(array)))
      return error;
  }
  return Error::success();
}
