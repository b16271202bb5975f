//===- Families.cpp - Gathers the records ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shared/Records.h"

using namespace ulpine;

static recipes::Records gather(bool areComplex) {
  recipes::Records all;
#define ULPINE_FAMILY(name)                                                    \
  std::ranges::copy(recipes::recordsOf##name(), std::back_inserter(all));
#include "records.inc"
  std::erase_if(all, [&](const Function &function) {
    return function.isComplex() != areComplex;
  });
  return all;
}

llvm::ArrayRef<Function> ulpine::allFunctions() {
  static const recipes::Records functions = gather(/*areComplex=*/false);
  return functions;
}

llvm::ArrayRef<Function> ulpine::complexFunctions() {
  static const recipes::Records functions = gather(/*areComplex=*/true);
  return functions;
}
