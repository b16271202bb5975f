//===- Bindings.h - The parts of the extension module ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_PYTHON_BINDINGS_H
#define ULPINE_PYTHON_BINDINGS_H

#include "Jobs.h"

namespace ulpine::python {

void bindBuilding(nanobind::module_ &module);
void bindRunning(nanobind::module_ &module);
void bindQuickCalls(nanobind::module_ &module);
void bindUfuncs(nanobind::module_ &module);
void bindXla(nanobind::module_ &module);

} // namespace ulpine::python

#endif // ULPINE_PYTHON_BINDINGS_H
