//===- Catalog.cpp - Picks a recipe by its certificate --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Catalog.h"

#include "ulpine/Catalog/Certificate.h"
#include "ulpine/Catalog/Recipe.h"

#include "llvm/Support/FormatVariadic.h"

#include <map>
#include <mutex>

using namespace ulpine;

namespace {
struct Entry {
  Graph graph;
  /// Absent if the certificate is missing or of another graph.
  std::optional<double> bound;
};
} // namespace

static std::optional<double> checkedBound(const Function &function,
                                          const Format &format,
                                          const Graph &graph) {
  if (!function.isCertified())
    return function.accuracy == Accuracy::Exact ? 0 : 0.5;
  const Certificate *certificate = findCertificate(function, format);
  if (!certificate ||
      certificate->fingerprint != formatHash(graph.fingerprint()))
    return std::nullopt;
  return certificate->bound();
}

static const Entry &getEntry(const Function &function, const Format &format) {
  static std::mutex mutex;
  static std::map<std::pair<const Function *, const Format *>, Entry> entries;
  std::scoped_lock lock(mutex);
  auto [position, isNew] = entries.try_emplace({&function, &format});
  Entry &entry = position->second;
  if (isNew) {
    entry.graph = traceRecipe(function, format);
    entry.bound = checkedBound(function, format, entry.graph);
  }
  return entry;
}

llvm::Expected<const Graph &> ulpine::selectRecipe(const Function &function,
                                                   const Format &format,
                                                   const Budget &budget) {
  const Entry &entry = getEntry(function, format);
  if (!entry.bound)
    return llvm::createStringError(llvm::formatv(
        "the recipe has no current certificate; run `ulpine check {0} --type "
        "{1} --write certificates` and build again",
        function.name, format.name));
  // No recipe uses a hardware estimate, so every one is reproducible.
  if (budget.maxUlp && *entry.bound > *budget.maxUlp)
    return llvm::createStringError(
        "no recipe is within max-ulp=%g; the tightest bound on offer is %g ulp",
        *budget.maxUlp, *entry.bound);
  return entry.graph;
}
