//===- BudgetTest.cpp - Which recipe a budget gets ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support.h"
#include "ulpine/Bench/GpuCost.h"
#include "ulpine/Catalog/Catalog.h"

using namespace ulpine;
using namespace ulpine::test;
using llvm::cantFail;

static const std::vector<Target> &someTargets() {
  static const std::vector<Target> targets = {
      Target(), target("x86-64-v3"), target("neoverse-v2"), target("gfx942"),
      target("sm_90")};
  return targets;
}

static std::string nameOf(llvm::StringRef name, const Format &format,
                          const Budget &budget, llvm::StringRef processor) {
  return cantFail(
             selectRecipe(function(name), format, budget, target(processor)))
      .variant.name();
}

using Budgets = ForEachFormat;
INSTANTIATE_TEST_SUITE_P(, Budgets,
                         testing::ValuesIn(allFormats().begin(),
                                           allFormats().end()),
                         nameOfFormat);

TEST_P(Budgets, EveryRecipeHasACurrentCertificate) {
  const Format &format = *GetParam();
  for (const Function &entry : certifiedFunctions()) {
    for (const Recipe *recipe : listRecipes(entry, format)) {
      const Variant &variant = recipe->variant;
      SCOPED_TRACE(entry.name.str() + " " + variant.name());
      const Certificate *certificate = recipe->certificate;
      ASSERT_NE(certificate, nullptr) << "run scripts/certify --stale";
      bool isFaithful = !variant.isLoose() || format.isNarrow();
      EXPECT_LE(certificate->bound(), isFaithful ? 1 : 4);
      EXPECT_EQ(certificate->rounding == "bounded", !isFaithful);
      EXPECT_EQ(certificate->method.ends_with("envelope"),
                recipe->graph.uses(Op::Estimate));
      if (entry.numOperands() == 1 && (format.isNarrow() || &format == &kF32))
        EXPECT_TRUE(certificate->isExhaustive());
    }
  }
}

static void expectMeets(const Recipe &recipe, const Budget &budget,
                        const Target &where) {
  ASSERT_NE(recipe.certificate, nullptr);
  EXPECT_LE(recipe.certificate->bound(), budget.maxUlp.value_or(1));
  EXPECT_TRUE(recipe.variant.assumes.followFrom(budget.promises()));
  if (recipe.graph.uses(Op::Estimate)) {
    EXPECT_TRUE(!budget.reproducible ||
                recipe.certificate->rounding == "correct");
    EXPECT_EQ(where.kind, recipe.variant.terms.estimates == Estimates::Amd
                              ? Target::Kind::Amd
                              : Target::Kind::Nvidia);
  }
}

/// Each recipe's bound is tried as a budget, and so is a hair less.
TEST_P(Budgets, NeverSelectARecipeBeyondThem) {
  const Format &format = *GetParam();
  for (const Function &entry : certifiedFunctions()) {
    SCOPED_TRACE(entry.name.str());
    std::vector<double> limits = {0, 1, 2, 3, 4, 1e9};
    for (const Recipe *recipe : listRecipes(entry, format))
      limits.insert(limits.end(), {recipe->bound.value_or(0),
                                   recipe->bound.value_or(0) - 1e-9});
    for (const Target &where : someTargets()) {
      for (double limit : limits) {
        for (unsigned flags = 0; flags < 16; ++flags) {
          Budget budget{limit, (flags & 1) != 0, (flags & 2) != 0,
                        (flags & 4) != 0, (flags & 8) != 0};
          auto recipe = selectRecipe(entry, format, budget, where);
          if (recipe) {
            expectMeets(*recipe, budget, where);
            continue;
          }
          EXPECT_LT(limit, 1);
          EXPECT_NE(toString(recipe.takeError()).find("the tightest bound"),
                    std::string::npos);
        }
      }
    }
  }
}

/// Correctly rounded recipes have the same bits, however they reach them.
TEST_P(Budgets, ChooseAlikeEverywhereIfReproducible) {
  for (const Function &entry : certifiedFunctions())
    for (const Budget &budget : {Budget(), Budget{1, true}, Budget{4, true}})
      for (const Target &where : someTargets()) {
        const Recipe &own =
            cantFail(selectRecipe(entry, *GetParam(), budget, where));
        const Recipe &portable =
            cantFail(selectRecipe(entry, *GetParam(), budget));
        EXPECT_TRUE(&own == &portable ||
                    (own.certificate->rounding == "correct" &&
                     portable.certificate->rounding == "correct"))
            << entry.name.str() << " for " << where.name;
      }
}

TEST(Budget, PicksTheCandidateOfItsTarget) {
  EXPECT_EQ(nameOf("tanh", kF32, {}, "gfx942"), "default");
  EXPECT_EQ(nameOf("tanh", kF32, {1}, "gfx942"), "default");
  EXPECT_EQ(nameOf("tanh", kF32, {2}, "gfx942"), "amd");
  EXPECT_EQ(nameOf("tanh", kF32, {4}, "sm_90"), "nvidia");
  EXPECT_EQ(nameOf("tanh", kF32, {4}, "x86-64-v3"), "fast");
  EXPECT_EQ(nameOf("tanh", kF64, {4}, "x86-64-v3"), "fast");
  EXPECT_EQ(nameOf("exp", kBF16, {1}, "sm_90"), "nvidia");
  EXPECT_EQ(nameOf("exp", kBF16, {0.5}, "x86-64-v3"), "default");
}

TEST(Budget, PromisesMakeARecipeShorter) {
  auto length = [](const Budget &budget) {
    return cantFail(selectRecipe(function("log"), kF32, budget))
        .graph.countOperations();
  };
  for (const Budget &budget :
       {Budget{.flushesDenormals = true}, Budget{.noInfinities = true},
        Budget{.noNaNs = true, .noInfinities = true}})
    EXPECT_LT(length(budget), length({}));
}

static GpuCost costOnAmd(const Function &entry, const Format &format,
                         const Budget &budget) {
  Target amd = target("gfx942");
  return cantFail(measureGpuCost(
      {cantFail(selectRecipe(entry, format, budget, amd)).graph}, amd));
}

TEST(Budget, TanhWithinTwoUlpIsShortAndStraightOnAmd) {
  GpuCost cost = costOnAmd(function("tanh"), kF32, {2});
  EXPECT_LE(cost.instructions, 22);
  EXPECT_EQ(cost.transcendentals, 2);
  EXPECT_EQ(cost.branches, 0);
}

/// This holds the catalog's estimate of cost to the compiled code.
TEST(Budget, SavesSlotsOnAmd) {
  for (const Format *format : {&kF32, &kF16, &kBF16})
    for (const Function &entry : certifiedFunctions())
      EXPECT_LE(costOnAmd(entry, *format, {format->isNarrow() ? 1 : 4}).slots(),
                costOnAmd(entry, *format, {}).slots())
          << entry.name.str() << " in " << format->name;
}
