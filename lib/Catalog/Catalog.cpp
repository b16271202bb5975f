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

llvm::Expected<std::optional<double>> ulpine::parseMaxUlp(double maxUlp) {
  if (!(maxUlp >= 0))
    return llvm::createStringError(
        "max-ulp must be a number of at least 0, not %g", maxUlp);
  return std::isfinite(maxUlp) ? std::optional(maxUlp) : std::nullopt;
}

llvm::Expected<Budget> ulpine::parseBudget(double maxUlp, bool reproducible,
                                           llvm::StringRef denormals) {
  Budget budget{.reproducible = reproducible};
  if (llvm::Error error = parseMaxUlp(maxUlp).moveInto(budget.maxUlp))
    return error;
  if (llvm::Error error =
          parseDenormals(denormals).moveInto(budget.flushesDenormals))
    return error;
  return budget;
}

OpBudget OpHints::refine(const Budget &ofPass) const {
  OpBudget own{ofPass};
  own.budget.flushesDenormals |=
      denormals.inputsAreZero() || denormals.outputsAreZero();
  own.budget.noNaNs = noNaNs;
  own.budget.noInfinities = noInfinities;
  if (maxUlp)
    own.limit(*maxUlp, origin);
  else if (isApproximate && !ofPass.maxUlp)
    own.limit(kApproximateFunctionUlp, "afn");
  return own;
}

std::vector<Assumptions> ulpine::allAssumptions(const Format &format) {
  if (format.width <= 8)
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
  graph.verify();
  Cost cost = Cost::of(graph);
  // Between the recipes of f64 its speed decides nothing.
  if (&format == &kF64)
    cost.doubles = 0;
  if (!function.isCertified())
    return {variant, std::move(graph), cost, nullptr,
            function.defined().rounds ? 0.5 : 0};
  const Certificate *certificate = findCertificate(function, format, variant);
  if (!certificate ||
      certificate->fingerprint != formatHash(graph.fingerprint()))
    return {variant, std::move(graph), cost, nullptr, std::nullopt};
  return {variant, std::move(graph), cost, certificate, certificate->bound()};
}

/// A candidate's recipes, traced when first asked for. One is left out if it
/// would repeat a recipe that serves wherever it does.
static const std::deque<Recipe> &
recipesOf(const Function &function, const Format &format, const Terms &terms) {
  static std::recursive_mutex mutex;
  static std::map<
      std::tuple<const Function *, const Format *, std::string_view>,
      std::deque<Recipe>>
      shelves;
  std::scoped_lock lock(mutex);
  auto [shelf, isNew] = shelves.try_emplace({&function, &format, terms.name});
  std::deque<Recipe> &recipes = shelf->second;
  if (!isNew)
    return recipes;

  if (!hasRecipe(function, format, terms))
    return recipes;
  std::vector<const Recipe *> wider;
  for (const Candidate &other : function.candidates)
    if (other.serves(format) && other.terms != terms &&
        terms.goal == Goal::Loose && other.terms.isUniversal() &&
        other.terms.goal != Goal::Correct)
      llvm::append_range(wider, llvm::make_pointer_range(
                                    recipesOf(function, format, other.terms)));
  std::vector<Assumptions> promises = {{}};
  if (function.isCertified() && terms.heedsPromises())
    promises = allAssumptions(format);
  else if (function.isCertified() && terms.estimates == Estimates::None)
    promises.push_back({.flushes = true});
  for (const Assumptions &assumes : promises) {
    Graph graph = terms.isTable && format.isNarrow() && !recipes.empty()
                      ? recipes[0].graph
                      : traceRecipe(function, format, {terms, assumes});
    if (llvm::none_of(wider,
                      [&, own = graph.fingerprint()](const Recipe *known) {
                        return known->variant.assumes.followFrom(assumes) &&
                               known->graph.fingerprint() == own;
                      }))
      wider.push_back(&recipes.emplace_back(
          makeRecipe(function, format, {terms, assumes}, std::move(graph))));
  }
  return recipes;
}

static std::vector<const Recipe *>
listWhere(const Function &function, const Format &format,
          llvm::function_ref<bool(const Terms &)> admits) {
  std::vector<const Recipe *> recipes;
  for (const Candidate &candidate : function.candidates)
    if (candidate.serves(format) && admits(candidate.terms))
      llvm::append_range(recipes, llvm::make_pointer_range(recipesOf(
                                      function, format, candidate.terms)));
  return recipes;
}

std::vector<const Recipe *> ulpine::listRecipes(const Function &function,
                                                const Format &format) {
  std::vector<const Recipe *> recipes =
      listWhere(function, format, [](const Terms &) { return true; });
  if (recipes.empty())
    return recipes;
  auto *plain = &recipesOf(function, format, {}).front();
  auto found = llvm::find(recipes, plain);
  std::rotate(recipes.begin(), found, found + 1);
  return recipes;
}

/// The certified recipes that suit the target and the promises, whatever their
/// bounds, the cheapest first.
static std::vector<const Recipe *> rankCandidates(const Function &function,
                                                  const Format &format,
                                                  const Budget &budget,
                                                  const Target &target) {
  bool isUnary = function.numOperands() == 1;
  bool mayBeLoose = budget.maxUlp && (*budget.maxUlp > 0.5 || !isUnary);
  // Unless they are correctly rounded, the same bits everywhere take the same
  // choice everywhere.
  bool isFree =
      !budget.reproducible && (budget.maxUlp || (isUnary && format.isNarrow()));
  Target place = isFree ? target : Target();
  Estimates own = place.kind == Target::Kind::Amd      ? Estimates::Amd
                  : place.kind == Target::Kind::Nvidia ? Estimates::Nvidia
                                                       : Estimates::None;
  std::vector<const Recipe *> candidates =
      listWhere(function, format, [&](const Terms &terms) {
        return (terms.goal == Goal::Contract ||
                (terms.goal == Goal::Loose
                     ? mayBeLoose
                     : budget.maxUlp && *budget.maxUlp < 1)) &&
               (terms.estimates == Estimates::None || terms.estimates == own) &&
               (!terms.isTable || (budget.allowsTables && place.isCpu()));
      });
  llvm::erase_if(candidates, [&](const Recipe *recipe) {
    return !recipe->bound ||
           (function.isCertified() &&
            !recipe->variant.assumes.followFrom(budget.promises()));
  });
  llvm::sort(candidates, [&](const Recipe *a, const Recipe *b) {
    return std::tuple(a->cost.on(place), a->bound, a->variant.name()) <
           std::tuple(b->cost.on(place), b->bound, b->variant.name());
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
