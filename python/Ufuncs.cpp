//===- Ufuncs.cpp - Kernels as the loops of NumPy's ufuncs ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "IntegerLoops.h"
#include "NumPy.h"
#include "ulpine/Kernels/Running.h"

#include <atomic>
#include <cstring>
#include <deque>

using namespace ulpine;
using namespace ulpine::kernels;
using namespace ulpine::python;
namespace nb = nanobind;

namespace {
/// The kernel for one set of types, which its first use compiles.
struct LazyLoop {
  nb::object load;
  std::atomic<const CpuKernel *> kernel;
};

/// What NumPy points into. Like a ufunc of NumPy's own, it is never freed.
struct Tables {
  std::string name, doc, types;
  std::deque<LazyLoop> lazyLoops;
  std::vector<numpy::Loop> loops;
  std::vector<void *> contexts;
};

/// An operand of one call of a loop.
struct Column {
  char *data;
  int64_t stride, size;
  ElementType type;
  bool isOutput;

  /// NumPy gives an integer as an i64, whose low half comes first.
  bool isContiguous() const {
    return stride == size && type != ElementType::I32;
  }
};

/// A loop's type numbers, and what gives its `CpuKernel`. A loop on integers
/// has the arguments of `findIntegerLoop` instead.
using GivenLoop = std::tuple<std::vector<int>, nb::object>;
} // namespace

/// Null after an error, which NumPy raises when the loop returns.
static const CpuKernel *findKernel(LazyLoop &loop) {
  if (const CpuKernel *kernel = loop.kernel)
    return kernel;
  nb::gil_scoped_acquire acquire;
  if (PyErr_Occurred())
    return nullptr;
  try {
    loop.kernel = new CpuKernel(nb::cast<CpuKernel>(loop.load()));
  } catch (nb::python_error &error) {
    error.restore();
  }
  return loop.kernel;
}

static bool fitsI32(const Column &column, int64_t length) {
  for (int64_t i = 0; i < length; ++i) {
    int64_t value = 0;
    std::memcpy(&value, column.data + i * column.stride, sizeof value);
    if (value != int32_t(value))
      return false;
  }
  return true;
}

/// In `reduce` and `accumulate`, an element needs the result before it.
static bool feeds(const Column &output, const Column &input, int64_t length) {
  if (output.data == input.data && output.stride == input.stride)
    return output.stride == 0;
  auto bounds = [=](const Column &column) {
    auto start = reinterpret_cast<uintptr_t>(column.data);
    uintptr_t last = start + (length - 1) * column.stride;
    return std::pair(std::min(start, last), std::max(start, last));
  };
  return bounds(output).first <= bounds(input).second &&
         bounds(input).first <= bounds(output).second;
}

static void runInPieces(const CpuKernel &kernel, llvm::ArrayRef<Column> columns,
                        int64_t length, bool isSerial) {
  constexpr int64_t kPiece = 512, kWidest = 16, kMostOperands = 6;
  llvm::SmallVector<char, kPiece * kWidest * kMostOperands> buffers;
  buffers.resize_for_overwrite(kPiece * kWidest * columns.size());
  llvm::SmallVector<char *> arrays(columns.size());
  int64_t piece = isSerial ? 1 : kPiece;
  for (int64_t start = 0; start < length; start += piece) {
    int64_t count = std::min(piece, length - start);
    for (auto [index, column, array] : llvm::enumerate(columns, arrays)) {
      char *own = column.data + start * column.stride;
      array = column.isContiguous() ? own : &buffers[index * kPiece * kWidest];
      if (array != own && !column.isOutput)
        copyElements(array, column.size, own, column.stride, count,
                     column.size);
    }
    kernel.runUnchecked(arrays, count);
    for (auto [column, array] : llvm::zip_equal(columns, arrays))
      if (column.isOutput && !column.isContiguous())
        copyElements(column.data + start * column.stride, column.stride, array,
                     column.size, count, column.size);
  }
}

static void runLoop(char **arrays, const intptr_t *lengths,
                    const intptr_t *strides, void *context) {
  const CpuKernel *kernel = findKernel(*static_cast<LazyLoop *>(context));
  int64_t length = *lengths;
  if (!kernel || length == 0)
    return;
  llvm::SmallVector<Column, 6> columns;
  bool isSerial = false, isContiguous = true;
  for (auto [index, parameter] :
       llvm::enumerate(kernel->getKernel().getParameters())) {
    Column column{arrays[index], strides[index], bytesOf(parameter.type),
                  parameter.type, parameter.role == Role::Output};
    if (column.type == ElementType::I32 && !fitsI32(column, length)) {
      nb::gil_scoped_acquire acquire;
      return PyErr_SetString(PyExc_OverflowError, "n must fit in an int32");
    }
    for (const Column &input : columns)
      isSerial |=
          column.isOutput && !input.isOutput && feeds(column, input, length);
    isContiguous &= column.isContiguous();
    columns.push_back(column);
  }
  if (isContiguous && !isSerial)
    kernel->runUnchecked({arrays, columns.size()}, length);
  else
    runInPieces(*kernel, columns, length, isSerial);
}

static numpy::Loop chooseLoop(nb::handle load) {
  if (!nb::isinstance<nb::tuple>(load))
    return runLoop;
  if (numpy::Loop loop = std::apply(
          findIntegerLoop, nb::cast<std::tuple<std::string, int, bool>>(load)))
    return loop;
  throw nb::value_error("the function has no loop on these integers");
}

static nb::object makeUfunc(const nb::capsule &table, const std::string &name,
                            const std::string &doc, int numInputs,
                            const std::vector<GivenLoop> &given) {
  static auto &everyUfunc = *new std::deque<Tables>;
  numpy::UfuncApi api(table);
  Tables &tables = everyUfunc.emplace_back();
  tables.name = name;
  tables.doc = doc;
  llvm::SmallVector<std::pair<llvm::ArrayRef<int>, void *>> userLoops;
  for (const auto &[types, load] : given) {
    LazyLoop *context = &tables.lazyLoops.emplace_back();
    context->load = load;
    if (*llvm::max_element(types) >= numpy::UfuncApi::kFirstUserType) {
      userLoops.emplace_back(types, context);
      continue;
    }
    llvm::append_range(tables.types, types);
    tables.loops.push_back(chooseLoop(load));
    tables.contexts.push_back(context);
  }
  int numOutputs = int(std::get<0>(given.at(0)).size()) - numInputs;
  nb::object ufunc = nb::steal(
      api.fromFuncAndData(tables.loops.data(), tables.contexts.data(),
                          tables.types.data(), int(tables.loops.size()),
                          numInputs, numOutputs, numpy::UfuncApi::kNoIdentity,
                          tables.name.c_str(), tables.doc.c_str(), 0));
  if (!ufunc)
    throw nb::python_error();
  for (auto [types, context] : userLoops)
    if (api.registerLoopForType(ufunc.ptr(), *llvm::max_element(types), runLoop,
                                types.data(), context) != 0)
      throw nb::python_error();
  return ufunc;
}

void python::bindUfuncs(nb::module_ &module) {
  module.def("make_ufunc", makeUfunc);
}
