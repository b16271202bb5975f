//===- PythonPackages.h - Vendors' files that pip has installed -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_RUNTIME_PYTHONPACKAGES_H
#define ULPINE_RUNTIME_PYTHONPACKAGES_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace ulpine {

/// Python's `sys.path`.
void setPackageFolders(std::vector<std::string> folders);

/// The files or folders that match a relative path, whose parts may have `*`.
/// It looks in those folders, after the one in `ULPINE_SITE_PACKAGES`.
std::vector<std::string> findInPackages(llvm::StringRef pattern);

} // namespace ulpine

#endif // ULPINE_RUNTIME_PYTHONPACKAGES_H
