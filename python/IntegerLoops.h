//===- IntegerLoops.h - The exact functions on NumPy's integers -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_PYTHON_INTEGERLOOPS_H
#define ULPINE_PYTHON_INTEGERLOOPS_H

#include "NumPy.h"

#include <string_view>

namespace ulpine::python {

/// The loop of `function` on integers of `bytes` each, or null if it has none.
/// A result that does not fit wraps round, as in NumPy.
numpy::Loop findIntegerLoop(std::string_view function, int bytes,
                            bool isSigned);

} // namespace ulpine::python

#endif // ULPINE_PYTHON_INTEGERLOOPS_H
