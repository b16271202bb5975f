//===- QuickCalls.cpp - The usual call of a CPU's kernel ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "NumPy.h"
#include "ulpine/Kernels/Running.h"

#include <numeric>

using namespace ulpine;
using namespace ulpine::kernels;
using namespace ulpine::python;
namespace nb = nanobind;
using ShapeRef = llvm::ArrayRef<intptr_t>;

namespace {
/// Takes plain contiguous NumPy arrays and Python's floats and ints. It leaves
/// every other call, and so every error, to the package.
class QuickCall {
public:
  /// There is a dtype for each parameter.
  QuickCall(CpuKernel kernel, std::vector<nb::object> dtypes,
            const nb::capsule &table)
      : kernel(std::move(kernel)), dtypes(std::move(dtypes)), api(table) {}

  /// None, if nothing has been done.
  nb::object run(const nb::tuple &inputs, nb::handle out,
                 unsigned threads) const;

private:
  const numpy::Array *accept(size_t index, nb::handle given) const {
    const auto *array = reinterpret_cast<const numpy::Array *>(given.ptr());
    return Py_TYPE(given.ptr()) == api.type &&
                   array->dtype == dtypes[index].ptr() &&
                   (array->flags & numpy::Array::kContiguous)
               ? array
               : nullptr;
  }
  nb::object allocate(size_t index, ShapeRef shape) const {
    PyObject *array = api.newFromDescr(api.type, dtypes[index].inc_ref().ptr(),
                                       int(shape.size()), shape.data(), nullptr,
                                       nullptr, 0, nullptr);
    if (!array)
      throw nb::python_error();
    return nb::steal(array);
  }

  CpuKernel kernel;
  std::vector<nb::object> dtypes;
  numpy::ArrayApi api;
};
} // namespace

static ShapeRef shapeOf(const numpy::Array &array) {
  return {array.shape, size_t(array.rank)};
}

static uint64_t countElements(ShapeRef shape) {
  return std::reduce(shape.begin(), shape.end(), intptr_t(1),
                     std::multiplies());
}

nb::object QuickCall::run(const nb::tuple &inputs, nb::handle out,
                          unsigned threads) const {
  llvm::ArrayRef<Parameter> parameters = kernel.getKernel().getParameters();
  size_t numOutputs =
      llvm::count_if(parameters, [](const Parameter &parameter) {
        return parameter.role == Role::Output;
      });
  size_t numInputs = parameters.size() - numOutputs;
  llvm::SmallVector<nb::object, 8> given;
  for (nb::handle input : inputs)
    given.push_back(nb::borrow(input));
  if (given.size() != numInputs)
    return nb::none();
  if (PyTuple_CheckExact(out.ptr()))
    for (nb::handle output : nb::borrow<nb::tuple>(out))
      given.push_back(nb::borrow(output));
  else if (!out.is_none())
    given.push_back(nb::borrow(out));
  if (!out.is_none() && given.size() != parameters.size())
    return nb::none();

  const auto *first = llvm::find_if(
      parameters, [](const Parameter &p) { return p.role == Role::Array; });
  size_t index = first - parameters.begin();
  const numpy::Array *model =
      index < numInputs ? accept(index, given[index]) : nullptr;
  if (!model)
    return nb::none();
  ShapeRef shape = shapeOf(*model);

  llvm::SmallVector<Argument, 8> arguments;
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    if (index == given.size())
      given.push_back(allocate(index, shape));
    PyObject *object = given[index].ptr();
    if (parameter.role == Role::Scalar) {
      double number = 0;
      if (!(PyFloat_CheckExact(object) || PyLong_CheckExact(object)) ||
          !nb::try_cast(given[index], number))
        return nb::none();
      arguments.emplace_back(number);
      continue;
    }
    const numpy::Array *array = accept(index, object);
    if (!array || shapeOf(*array) != (parameter.role == Role::Row
                                          ? shape.take_back(array->rank)
                                          : shape))
      return nb::none();
    arguments.emplace_back(
        ArrayView{array->data, countElements(shapeOf(*array)), parameter.type,
                  bool(array->flags & numpy::Array::kWritable)});
  }

  bool hasFailed = false;
  {
    // A short run costs less than getting the GIL back.
    constexpr uint64_t kShort = 1024;
    std::optional<nb::gil_scoped_release> release;
    if (countElements(shape) > kShort)
      release.emplace();
    hasFailed = errorToBool(kernel.run(arguments, threads));
  }
  if (hasFailed)
    return nb::none();
  if (numOutputs == 1)
    return given.back();
  nb::list results;
  for (const nb::object &result : llvm::drop_begin(given, numInputs))
    results.append(result);
  return nb::tuple(results);
}

void python::bindQuickCalls(nb::module_ &module) {
  nb::class_<QuickCall>(module, "QuickCall")
      .def(nb::init<CpuKernel, std::vector<nb::object>, nb::capsule>())
      .def("run", &QuickCall::run, nb::arg(), nb::arg().none(), nb::arg());
}
