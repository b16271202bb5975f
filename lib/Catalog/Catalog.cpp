//===- Catalog.cpp - Picks a recipe by its certificate --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Catalog/Recipe.h"
#include "ulpine/Catalog/UnknownName.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <deque>
#include <map>
#include <mutex>

using namespace ulpine;

llvm::Expected<bool> ulpine::parseDenormals(llvm::StringRef mode) {
  if (mode != "ieee" && mode != "flush")
    return unknownName("denormals mode", mode, {"ieee", "flush"});
  return mode == "flush";
}

std::vector<Assumptions> ulpine::allAssumptions(const Format &format) {
  if (format.width == 8)
    return {{}, {.flushes = true}};
  return {{},
          {.noNaNs = true},
          {.noInfinities = true},
          {.noNaNs = true, .noInfinities = true},
          {.flushes = true},
          {.noNaNs = true, .noInfinities = true, .flushes = true}};
}

static Recipe makeRecipe(const Function &function, const Format &format,
                         const Variant &variant, Graph graph) {
  Cost cost = Cost::of(graph);
  if (!function.isCertified())
    return {variant, std::move(graph), cost, nullptr,
            function.accuracy == Accuracy::Exact ? 0 : 0.5};
  const Certificate *certificate = findCertificate(function, format, variant);
  if (!certificate ||
      certificate->fingerprint != formatHash(graph.fingerprint()))
    return {variant, std::move(graph), cost, nullptr, std::nullopt};
  return {variant, std::move(graph), cost, certificate, certificate->bound()};
}

static void addTier(const Function &function, const Format &format, Tier tier,
                    std::deque<Recipe> &recipes) {
  if (!function.isCertified()) {
    if (tier == Tier::Default)
      recipes.push_back(
          makeRecipe(function, format, {}, traceRecipe(function, format)));
    return;
  }
  if (tier != Tier::Default && format.width == 8)
    return;
  for (const Assumptions &assumes : allAssumptions(format)) {
    Graph graph = traceRecipe(function, format, {tier, assumes});
    uint64_t fingerprint = graph.fingerprint();
    if (llvm::none_of(recipes, [&](const Recipe &known) {
          return (known.variant.isReproducible() ||
                  known.variant.tier == tier) &&
                 known.variant.assumes.followFrom(assumes) &&
                 known.graph.fingerprint() == fingerprint;
        }))
      recipes.push_back(
          makeRecipe(function, format, {tier, assumes}, std::move(graph)));
  }
}

/// The recipes of all tiers up to `last`, each traced when first asked for.
static std::vector<const Recipe *> listUpTo(Tier last, const Function &function,
                                            const Format &format) {
  struct Shelf {
    std::deque<Recipe> recipes;
    unsigned tiers = 0;
  };
  static std::mutex mutex;
  static std::map<std::pair<const Function *, const Format *>, Shelf> shelves;
  std::scoped_lock lock(mutex);
  Shelf &shelf = shelves[{&function, &format}];
  for (; shelf.tiers <= unsigned(last); ++shelf.tiers)
    addTier(function, format, Tier(shelf.tiers), shelf.recipes);
  std::vector<const Recipe *> recipes;
  for (const Recipe &recipe : shelf.recipes)
    if (recipe.variant.tier <= last)
      recipes.push_back(&recipe);
  return recipes;
}

std::vector<const Recipe *> ulpine::listRecipes(const Function &function,
                                                const Format &format) {
  return listUpTo(Tier::Nvidia, function, format);
}

/// The certified recipes that suit the target and the promises, whatever their
/// bounds, the cheapest first.
static std::vector<const Recipe *> rankCandidates(const Function &function,
                                                  const Format &format,
                                                  const Budget &budget,
                                                  const Target &target) {
  // The same bits everywhere take the same choice everywhere.
  Target::Kind kind = budget.reproducible || !budget.maxUlp
                          ? Target::Kind::Portable
                          : target.kind;
  Tier last = budget.maxUlp ? Tier::Fast : Tier::Default;
  if (kind == Target::Kind::Amd || kind == Target::Kind::Nvidia)
    last = kind == Target::Kind::Amd ? Tier::Amd : Tier::Nvidia;
  std::vector<const Recipe *> candidates = listUpTo(last, function, format);
  llvm::erase_if(candidates, [&](const Recipe *recipe) {
    const Variant &variant = recipe->variant;
    return !recipe->bound ||
           !(variant.isReproducible() || variant.tier == last) ||
           (function.isCertified() &&
            !variant.assumes.followFrom(budget.promises()));
  });
  llvm::sort(candidates, [&](const Recipe *a, const Recipe *b) {
    return std::tuple(a->cost.on(kind), a->bound, a->variant.name()) <
           std::tuple(b->cost.on(kind), b->bound, b->variant.name());
  });
  return candidates;
}

llvm::Expected<const Recipe &> ulpine::selectRecipe(const Function &function,
                                                    const Format &format,
                                                    const Budget &budget,
                                                    const Target &target) {
  double tightest = INFINITY;
  for (const Recipe *recipe :
       rankCandidates(function, format, budget, target)) {
    double bound = recipe->bound.value_or(INFINITY);
    if (bound <= budget.maxUlp.value_or(INFINITY))
      return *recipe;
    tightest = std::min(tightest, bound);
  }
  if (std::isinf(tightest))
    return llvm::createStringError(llvm::formatv(
        "the recipe has no current certificate; run `ulpine check {0} --type "
        "{1} --recipe all --write certificates` and build again",
        function.name, format.name));
  return llvm::createStringError(
      "no recipe is within max-ulp=%g; the tightest bound on offer is %g ulp",
      budget.maxUlp.value_or(0), tightest);
}

std::string ulpine::explainChoice(const Recipe &chosen,
                                  const Function &function,
                                  const Format &format, const Budget &budget,
                                  const Target &target,
                                  llvm::StringRef origin) {
  std::string text;
  llvm::raw_string_ostream os(text);
  auto describe = [&](const Recipe &recipe) {
    os << "recipe '" << recipe.variant.name() << "' ("
       << llvm::format("%g ulp", recipe.bound.value_or(0));
    if (recipe.certificate)
      os << ", " << recipe.certificate->method;
    os << ')';
  };
  os << function.name << " on " << format.name << " for " << target.name
     << " uses ";
  describe(chosen);
  if (!budget.maxUlp)
    return text + ": no budget is set";
  os << ": the cheapest " << (budget.reproducible ? "reproducible one " : "")
     << llvm::format("within %g ulp", *budget.maxUlp) << ", which " << origin
     << " allows";
  const Recipe *cheapest = rankCandidates(function, format, budget, target)[0];
  if (cheapest != &chosen) {
    os << "; a looser budget would get ";
    describe(*cheapest);
  }
  return text;
}
