//===- Reference.cpp - The true values ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

namespace ulpine::references {

#define ULPINE_FAMILY(name) void addReferencesOf##name(Table &);
#include "references.inc"
#undef ULPINE_FAMILY

Table &table() {
  static Table all = [] {
    Table filled;
#define ULPINE_FAMILY(name) addReferencesOf##name(filled);
#include "references.inc"
    return filled;
  }();
  return all;
}

} // namespace ulpine::references

const ulpine::Reference &ulpine::findReference(const Function &function,
                                               unsigned result) {
  auto found = references::table().find(function.name);
  if (found == references::table().end() ||
      found->second.size() != function.formula().numResults)
    llvm::reportFatalUsageError("the References.cpp of its family lacks " +
                                function.name);
  return found->second[result];
}
