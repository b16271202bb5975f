//===- CheckerTest.cpp - The checker passes and fails as it should --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Check/Checker.h"
#include "Support.h"
#include "ulpine/Check/Judge.h"
#include "ulpine/Notation/RarePaths.h"
#include "ulpine/Recipes/Recipes.h"

#include "llvm/Support/FileSystem.h"

using namespace ulpine;
using namespace ulpine::notation;
using namespace ulpine::test;

static CheckReport check(llvm::StringRef name, const Format &format,
                         const Graph &graph,
                         const CheckOptions &options = {100'000}) {
  return llvm::cantFail(checkGraph(function(name), format, graph, options));
}

static CheckReport checkFormula(llvm::StringRef name,
                                const std::function<Float(Float)> &formula) {
  Tracer tracer;
  NodeId result = formula(Float::ofNode(tracer.addInput(Type::F32))).getNode();
  return check(name, kF32, tracer.finish({&result, 1}));
}

static testing::AssertionResult failsWith(const CheckReport &report,
                                          llvm::StringRef text) {
  return testing::AssertionResult(
             report.faults != 0 &&
             llvm::StringRef(report.firstFault).contains(text))
         << report.faults << " faults; the first: " << report.firstFault;
}

using Sweeps = ForEachFormat;
INSTANTIATE_TEST_SUITE_P(, Sweeps,
                         testing::Values(&kF32, &kF64, &kF16, &kBF16,
                                         findFormat("f8E4M3FN"),
                                         findFormat("f8E5M2")),
                         nameOfFormat);

/// The sample starts with both sides of every threshold in the recipe. Where it
/// is exhaustive, it must reproduce the certificate.
TEST_P(Sweeps, FindNoFaultAtBoundariesOrInASample) {
  const Format &format = *GetParam();
  for (const Function &entry : allFunctions()) {
    if (!entry.isCertified())
      continue;
    SCOPED_TRACE(entry.name.str());
    CheckReport report =
        check(entry.name, format, traceRecipe(entry, format), {1 << 16});
    EXPECT_EQ(report.faults, 0U) << report.firstFault;
    const Certificate &stored = *findCertificate(entry, format);
    EXPECT_LE(report.certificate.worstUlp, stored.bound());
    if (report.certificate.isExhaustive())
      EXPECT_EQ(report.certificate.digest, stored.digest);
  }
}

TEST(Checker, CatchesASpoiledCoefficient) {
  for (const Format *format : {&kF32, &kF64}) {
    Graph graph = traceRecipe(function("exp"), *format);
    // The coefficient of r^3, by 1,024 of its own ulps.
    auto cubic = llvm::find_if(graph.nodes, [&](const Node &node) {
      return node.op == Op::Constant && isFloat(node.type) &&
             std::fabs(format->decode(node.payload) - 1.0 / 6) < 1e-4;
    });
    ASSERT_NE(cubic, graph.nodes.end());
    cubic->payload += 1024;
    CheckReport report = check("exp", *format, graph);
    EXPECT_TRUE(failsWith(report, "but the nearest value is"));
    EXPECT_GT(report.certificate.worstUlp, 1);
    EXPECT_NE(report.certificate.fingerprint,
              findCertificate(function("exp"), *format)->fingerprint);
  }
}

TEST(Checker, CatchesADroppedNaN) {
  EXPECT_TRUE(failsWith(
      checkFormula(
          "tanh", [](Float x) { return recipes::tanh(select(x < 10, x, 10)); }),
      "tanh(nan) = 0x1p+0"));
}

TEST(Checker, CatchesALostSignOfZero) {
  EXPECT_TRUE(failsWith(
      checkFormula("erf", [](Float x) { return recipes::erf(x) + 0; }),
      "erf(-0x0p+0) = 0x0p+0"));
}

TEST(Checker, CatchesAChangedTinyArgument) {
  // The result is still faithful.
  EXPECT_TRUE(failsWith(checkFormula("sin",
                                     [](Float x) {
                                       return select(x == 0x1p-126,
                                                     0x1.fffffcp-127,
                                                     recipes::sin(x));
                                     }),
                        "tiny argument"));
}

TEST(Checker, CatchesAnInexactResultWhereTheValueIsRepresentable) {
  // It is only half an ulp of 8 away.
  EXPECT_TRUE(failsWith(checkFormula("exp2",
                                     [](Float x) {
                                       return select(x == 3, 0x1.fffffep2,
                                                     recipes::exp2(x));
                                     }),
                        "exp2(0x1.8p+1)"));
}

TEST(Checker, CatchesAGeneralPathThatDiffersFromItsShortcut) {
  CheckReport report = checkFormula("cos", [](Float x) {
    return withShortcut([&](Path &path) {
      path.expect(abs(x) < 100);
      return path.select(x == 2, 0, recipes::cos(x));
    });
  });
  EXPECT_TRUE(failsWith(report, "a precondition fails"));
}

TEST(Checker, CatchesAResultThatIsOnlyFaithfulInANarrowType) {
  const Function &log = function("log");
  CheckReport report =
      check("log", kF16, traceNarrowRecipe(log, kF16, Tuning()));
  EXPECT_TRUE(failsWith(report, "but the nearest value is"));
  EXPECT_LT(report.certificate.worstUlp, 0.51);
}

TEST(Checker, ResumesFromSavedProgress) {
  llvm::SmallString<128> folder;
  ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("ulpine-test", folder));
  Graph graph = traceRecipe(function("exp"), kF32);
  int waves = 0;
  CheckOptions options{1 << 20, folder.str().str(), [&](double) { ++waves; }};
  Certificate first = check("exp", kF32, graph, options).certificate;
  EXPECT_GT(std::exchange(waves, 0), 0);
  Certificate second = check("exp", kF32, graph, options).certificate;
  EXPECT_EQ(waves, 0);
  EXPECT_EQ(
      std::tie(first.digest, first.worstUlp, first.worstInput, first.inputs),
      std::tie(second.digest, second.worstUlp, second.worstInput,
               second.inputs));
  EXPECT_FALSE(llvm::sys::fs::remove_directories(folder));
}

TEST(Judge, DefinesOverflow) {
  auto allows = [](double x, double y) {
    return ExactValue(function("hypot"), kF16,
                      {kF16.encode(65504), kF16.encode(x)})
        .allows(kF16.encode(y), Rounding::Faithful);
  };
  EXPECT_TRUE(allows(0, 65504) && !allows(0, kInfinity));
  EXPECT_TRUE(allows(100, 65504) && allows(100, kInfinity));
  EXPECT_TRUE(!allows(4000, 65504) && allows(4000, kInfinity));
}
