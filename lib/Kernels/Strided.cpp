//===- Strided.cpp - Runs a kernel on arrays that are not dense -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Calls.h"
#include "Definition.h"

#include <cstring>
#include <numeric>

using namespace ulpine;
using namespace ulpine::kernels;
using llvm::ArrayRef;
using llvm::Error;

/// The elements in a buffer. Those of several arrays fit the first cache.
static constexpr int64_t kPiece = 1024;
/// Shorter rows are gathered, as the tail of each would cost more than a copy.
static constexpr int64_t kShortestRow = 64;

static Error checkCall(const Kernel &kernel, const StridedCall &call) {
  if (Error error = checkCount(kernel, call.arguments.size()))
    return error;
  for (const auto &[parameter, argument] :
       llvm::zip_equal(kernel.getParameters(), call.arguments)) {
    const auto *view = std::get_if<StridedView>(&argument);
    if (Error error = checkKind(kernel, parameter, view))
      return error;
    if (view && view->strides.size() != call.shape.size())
      return gotButNeeds(kernel.getName(),
                         countOf(view->strides.size(), "stride") + " for '" +
                             parameter.name + "'",
                         llvm::Twine(call.shape.size()));
  }
  return Error::success();
}

static int64_t countElements(const StridedCall &call) {
  return std::reduce(call.shape.begin(), call.shape.end(), int64_t(1),
                     std::multiplies());
}

/// Drops the axes of length 1, and merges those that run on in every array.
/// At least two are left.
static void mergeAxes(const Kernel &kernel, StridedCall &call) {
  llvm::SmallVector<StridedView *> views;
  llvm::SmallVector<int64_t> sizes;
  for (auto [parameter, argument] :
       llvm::zip_equal(kernel.getParameters(), call.arguments))
    if (auto *view = std::get_if<StridedView>(&argument)) {
      views.push_back(view);
      sizes.push_back(bytesOf(parameter.type));
    }
  auto &shape = call.shape;
  for (size_t axis = shape.size(); axis-- > 0;) {
    bool runsOn = axis + 1 < shape.size() &&
                  llvm::all_of(views, [&](const StridedView *view) {
                    return view->strides[axis] ==
                           view->strides[axis + 1] * shape[axis + 1];
                  });
    if (runsOn)
      shape[axis + 1] *= shape[axis];
    else if (shape[axis] != 1)
      continue;
    shape.erase(shape.begin() + axis);
    for (StridedView *view : views)
      view->strides.erase(view->strides.begin() + axis);
  }
  while (shape.size() < 2) {
    shape.insert(shape.begin(), 1);
    for (auto [view, size] : llvm::zip_equal(views, sizes))
      view->strides.insert(view->strides.begin(), size);
  }
}

namespace {
/// An array on its way through the kernel, a piece at a time.
class Stage {
public:
  /// With `spansRows`, a piece may go on from one row into the next.
  Stage(const Parameter &parameter, ArrayRef<int64_t> shape,
        const StridedView &view, bool spansRows)
      : shape(shape), view(view), size(bytesOf(parameter.type)),
        isOutput(parameter.role == Role::Output) {
    bool isContiguous = true;
    int64_t step = size;
    for (size_t axis = shape.size();
         axis-- > (spansRows ? 0 : shape.size() - 1); step *= shape[axis])
      isContiguous &= shape[axis] == 1 || view.strides[axis] == step;
    if (!isContiguous)
      buffer.resize(kPiece * size);
  }

  bool isBuffered() const { return !buffer.empty(); }

  /// Where the kernel finds the `count` elements from `start`.
  char *open(int64_t start, int64_t count) {
    if (!isBuffered())
      return locate(start);
    if (!isOutput)
      transfer(start, count);
    return buffer.data();
  }
  void close(int64_t start, int64_t count) {
    if (isBuffered() && isOutput)
      transfer(start, count);
  }

private:
  char *locate(int64_t index) const {
    int64_t offset = 0;
    for (size_t axis = shape.size() - 1; axis > 0; index /= shape[axis--])
      offset += index % shape[axis] * view.strides[axis];
    return static_cast<char *>(view.data) + offset + index * view.strides[0];
  }

  void transfer(int64_t start, int64_t count) {
    for (int64_t done = 0, run = 0; done < count; done += run) {
      run =
          std::min(count - done, shape.back() - (start + done) % shape.back());
      char *far = locate(start + done), *near = &buffer[done * size];
      if (isOutput)
        copyElements(far, view.strides.back(), near, size, run, size);
      else
        copyElements(near, size, far, view.strides.back(), run, size);
    }
  }

  ArrayRef<int64_t> shape;
  const StridedView &view;
  int64_t size;
  bool isOutput;
  std::vector<char> buffer;
};
} // namespace

void kernels::copyElements(char *to, int64_t toStride, const char *from,
                           int64_t fromStride, int64_t count, int64_t size) {
  auto copyAs = [=](auto element) {
    for (int64_t i = 0; i < count; ++i)
      std::memcpy(to + i * toStride, from + i * fromStride, sizeof element);
  };
  if (toStride == size && fromStride == size)
    std::memcpy(to, from, count * size);
  else if (size == 1)
    copyAs(uint8_t());
  else if (size == 2)
    copyAs(uint16_t());
  else if (size == 4)
    copyAs(uint32_t());
  else if (size == 8)
    copyAs(uint64_t());
  else
    copyAs(std::array<uint64_t, 2>());
}

Error CpuKernel::runStrided(StridedCall call, unsigned threads) const {
  if (Error error = checkCall(kernel, call))
    return error;
  auto pairs = llvm::zip_equal(kernel.getParameters(), call.arguments);
  Words fixed;
  llvm::SmallVector<size_t> slots;
  for (const auto &[parameter, argument] : pairs) {
    if (const auto *number = std::get_if<double>(&argument)) {
      if (Error error = encodeScalar(kernel, parameter, *number)
                            .moveInto(fixed.emplace_back()))
        return error;
      continue;
    }
    slots.push_back(fixed.size());
    fixed.push_back(0);
    // Its strides repeat a row, so the kernel must not.
    if (parameter.role == Role::Row)
      fixed.push_back(INT64_MAX);
  }
  fixed.append({0, 0});

  mergeAxes(kernel, call);
  int64_t columns = call.shape.back();
  bool spansRows = columns < kShortestRow;
  auto work = [&](uint64_t first, uint64_t last) {
    std::vector<Stage> stages;
    for (const auto &[parameter, argument] : pairs)
      if (const auto *view = std::get_if<StridedView>(&argument))
        stages.emplace_back(parameter, call.shape, *view, spansRows);
    bool isBuffered = llvm::any_of(stages, std::mem_fn(&Stage::isBuffered));
    Words words = fixed;
    auto pointers = pointersTo(words);
    for (auto start = int64_t(first), end = int64_t(last); start < end;) {
      int64_t count = isBuffered ? std::min(end - start, kPiece) : end - start;
      if (!spansRows)
        count = std::min(count, columns - start % columns);
      for (auto [stage, slot] : llvm::zip_equal(stages, slots))
        words[slot] = reinterpret_cast<uintptr_t>(stage.open(start, count));
      words[words.size() - 2] = count;
      entry(pointers.data());
      for (Stage &stage : stages)
        stage.close(start, count);
      start += count;
    }
  };
  shareAmongThreads(countElements(call), threads, work);
  return Error::success();
}

bool kernels::formsRows(const Kernel &kernel, const StridedCall &call) {
  if (errorToBool(checkCall(kernel, call)))
    return false;
  StridedCall merged = call;
  mergeAxes(kernel, merged);
  bool fits = merged.shape.size() == 2;
  for (const auto &[parameter, argument] :
       llvm::zip_equal(kernel.getParameters(), merged.arguments))
    if (const auto *view = std::get_if<StridedView>(&argument)) {
      int64_t size = bytesOf(parameter.type);
      fits &= view->strides[1] == size && view->strides[0] % size == 0;
    }
  return fits || countElements(call) == 0;
}

Error GpuKernel::launchRows(StridedCall call, Stream stream) const {
  if (Error error = checkCall(kernel, call))
    return error;
  if (!kernel.hasRowStrides() || !formsRows(kernel, call))
    return gotButNeeds(kernel.getName(), "strided arrays on a GPU",
                       "contiguous rows, and a kernel with row strides");
  if (countElements(call) == 0)
    return Error::success();
  mergeAxes(kernel, call);
  Words words;
  for (const auto &[parameter, argument] :
       llvm::zip_equal(kernel.getParameters(), call.arguments)) {
    if (const auto *number = std::get_if<double>(&argument)) {
      if (Error error = encodeScalar(kernel, parameter, *number)
                            .moveInto(words.emplace_back()))
        return error;
      continue;
    }
    const auto &view = std::get<StridedView>(argument);
    words.push_back(reinterpret_cast<uintptr_t>(view.data));
    if (Error error = checkAlignment(kernel, parameter, words.back()))
      return error;
    words.push_back(view.strides[0] / int64_t(bytesOf(parameter.type)));
  }
  uint64_t rows = call.shape[0], columns = call.shape[1];
  words.append({columns, rows});
  return launchGrid(rows * llvm::divideCeil(columns, kernel.getVec()),
                    pointersTo(words), stream);
}
