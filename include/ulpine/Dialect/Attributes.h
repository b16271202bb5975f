//===- Attributes.h - What Ulpine reads on any op -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DIALECT_ATTRIBUTES_H
#define ULPINE_DIALECT_ATTRIBUTES_H

#include "llvm/ADT/StringRef.h"

namespace ulpine {

/// An op's own budget, in ulps.
inline constexpr llvm::StringLiteral kMaxUlpAttribute = "ulpine.max_ulp";

} // namespace ulpine

#endif // ULPINE_DIALECT_ATTRIBUTES_H
