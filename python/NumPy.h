//===- NumPy.h - The little that is used of NumPy's C ABI -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Declared here, so that a build needs no NumPy. All of it is the same in
// NumPy 1 and 2.

#ifndef ULPINE_PYTHON_NUMPY_H
#define ULPINE_PYTHON_NUMPY_H

#include <nanobind/nanobind.h>

namespace ulpine::python::numpy {

/// The start of a PyArrayObject.
struct Array {
  static constexpr int kContiguous = 0x1, kWritable = 0x400;

  PyObject head;
  char *data;
  int rank;
  intptr_t *shape, *strides;
  PyObject *base, *dtype;
  int flags;
};

using Loop = void (*)(char **arrays, const intptr_t *length,
                      const intptr_t *strides, void *context);

template <typename Entry>
Entry lookUp(const nanobind::capsule &table, unsigned index) {
  return reinterpret_cast<Entry>(static_cast<void **>(table.data())[index]);
}

/// From the capsule `_ARRAY_API`.
struct ArrayApi {
  explicit ArrayApi(const nanobind::capsule &table)
      : type(lookUp<decltype(type)>(table, 2)),
        newFromDescr(lookUp<decltype(newFromDescr)>(table, 94)) {}

  PyTypeObject *type;
  /// It steals a reference to `dtype`.
  PyObject *(*newFromDescr)(PyTypeObject *, PyObject *dtype, int rank,
                            const intptr_t *shape, const intptr_t *strides,
                            void *data, int flags, PyObject *owner);
};

/// From the capsule `_UFUNC_API`.
struct UfuncApi {
  static constexpr int kNoIdentity = -1, kFirstUserType = 256;

  explicit UfuncApi(const nanobind::capsule &table)
      : fromFuncAndData(lookUp<decltype(fromFuncAndData)>(table, 1)),
        registerLoopForType(lookUp<decltype(registerLoopForType)>(table, 2)) {}

  /// It keeps every pointer.
  PyObject *(*fromFuncAndData)(Loop *loops, void **contexts, const char *types,
                               int numLoops, int numInputs, int numOutputs,
                               int identity, const char *name, const char *doc,
                               int unused);
  int (*registerLoopForType)(PyObject *ufunc, int userType, Loop loop,
                             const int *types, void *context);
};

} // namespace ulpine::python::numpy

#endif // ULPINE_PYTHON_NUMPY_H
