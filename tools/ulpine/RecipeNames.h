//===- RecipeNames.h - Reads the values of --recipe -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_TOOLS_ULPINE_RECIPENAMES_H
#define ULPINE_TOOLS_ULPINE_RECIPENAMES_H

#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Catalog/UnknownName.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace ulpine {

/// Those of the named recipes that the function has in this format. `all` names
/// every one, and no name the default.
inline llvm::Expected<std::vector<const Recipe *>>
parseRecipes(llvm::ArrayRef<std::string> names, const Function &function,
             const Format &format) {
  std::set<std::string> known = {"all"};
  for (const Function &any : allFunctions())
    for (const Candidate &candidate : any.candidates)
      for (const Assumptions &assumes : allAssumptions(kF32))
        known.insert(Variant{candidate.terms, assumes}.name());
  for (const std::string &name : names)
    if (!llvm::is_contained(known, name))
      return unknownName("recipe", name,
                         llvm::to_vector_of<llvm::StringRef>(known));

  std::vector<const Recipe *> recipes = listRecipes(function, format);
  if (names.empty())
    recipes.resize(std::min<size_t>(recipes.size(), 1));
  else if (!llvm::is_contained(names, "all"))
    llvm::erase_if(recipes, [&](const Recipe *recipe) {
      return !llvm::is_contained(names, recipe->variant.name());
    });
  return recipes;
}

} // namespace ulpine

#endif // ULPINE_TOOLS_ULPINE_RECIPENAMES_H
