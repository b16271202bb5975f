//===- VendorFiles.h - Finds what the benchmarks need on disk -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_TOOLS_ULPINE_VENDORFILES_H
#define ULPINE_TOOLS_ULPINE_VENDORFILES_H

#include "llvm/Support/Error.h"

namespace ulpine {

std::string besideThisProgram(llvm::StringRef relativePath);

/// OCML or libdevice: in the build folder, where ROCm and CUDA put it, or in a
/// Python package.
llvm::Expected<std::string> findBitcode(bool isAmd);

} // namespace ulpine

#endif // ULPINE_TOOLS_ULPINE_VENDORFILES_H
