//===- Families.cpp - Gathers the records ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"

llvm::ArrayRef<ulpine::Function> ulpine::allFunctions() {
  static const recipes::Records functions = [] {
    recipes::Records all;
#define ULPINE_FAMILY(name)                                                    \
  std::ranges::copy(recipes::recordsOf##name(), std::back_inserter(all));
#include "records.inc"
    return all;
  }();
  return functions;
}
