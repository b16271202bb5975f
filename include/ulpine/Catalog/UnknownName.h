//===- UnknownName.h - Errors that suggest near matches -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CATALOG_UNKNOWNNAME_H
#define ULPINE_CATALOG_UNKNOWNNAME_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace ulpine {

/// "unknown target 'gfx94'; did you mean gfx942, ...?"
llvm::Error unknownName(llvm::StringRef kind, llvm::StringRef name,
                        llvm::ArrayRef<llvm::StringRef> known);

} // namespace ulpine

#endif // ULPINE_CATALOG_UNKNOWNNAME_H
