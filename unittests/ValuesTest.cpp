//===- ValuesTest.cpp - Single results that others get wrong --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support.h"
#include "ulpine/Notation/Notation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace ulpine;
using namespace ulpine::test;
using notation::kInfinity;

/// Runs compiled code on one set of operands.
static uint64_t compute(llvm::StringRef name, const Format &format,
                        llvm::ArrayRef<double> operands) {
  static std::map<std::string, std::pair<Graph, ArrayLoop>> compiled;
  auto [entry, isNew] = compiled.try_emplace((name + format.name).str());
  auto &[graph, loop] = entry->second;
  if (isNew) {
    graph = traceRecipe(function(name), format);
    loop = llvm::cantFail(ArrayLoop::compile(graph, {target("native")}, 1));
  }
  Table inputs;
  for (double operand : operands)
    inputs.push_back({format.encode(operand)});
  return format.canonical(run(loop, graph, inputs)[0][0]);
}

static double parseNumber(llvm::StringRef text) {
  return std::strtod(text.str().c_str(), nullptr);
}

TEST(Values, FromTheTable) {
  auto file = llvm::MemoryBuffer::getFile(ULPINE_TEST_DATA "/values.tsv");
  ASSERT_TRUE(file);
  auto rows = llvm::to_vector(llvm::split((*file)->getBuffer().trim(), '\n'));
  ASSERT_GT(rows.size(), 40U);
  for (llvm::StringRef row : llvm::drop_begin(rows)) {
    auto cells = llvm::to_vector(llvm::split(row, '\t'));
    const Format &format = *findFormat(cells[1]);
    uint64_t bits =
        compute(cells[0], format,
                llvm::map_to_vector(llvm::split(cells[2], ','), parseNumber));
    auto is = [&](llvm::StringRef text) {
      return text != "-" &&
             bits == format.canonical(format.encode(parseNumber(text)));
    };
    EXPECT_TRUE(is(cells[3]) || is(cells[4]))
        << row.str() << " gave " << std::hexfloat << format.decode(bits);
  }
}

using Pinned = ForEachFormat;
INSTANTIATE_TEST_SUITE_P(, Pinned, testing::Values(&kF32, &kF64, &kF16, &kBF16),
                         nameOfFormat);

TEST_P(Pinned, TanhReturnsTinyArgumentsBitForBit) {
  const Format &format = *GetParam();
  int digits = int(format.digits);
  for (int exponent = format.minExponent - digits + 1;
       exponent < -digits / 2 - 2; ++exponent) {
    for (double significand : {1.0, -1.0, 1.2345678901234567, -1.99}) {
      double x = std::ldexp(significand, exponent);
      ASSERT_EQ(compute("tanh", format, x), format.encode(x))
          << std::hexfloat << x;
    }
  }
  EXPECT_EQ(compute("tanh", format, -0.0), format.signBit());
}

TEST_P(Pinned, SinpiIsZeroAtWholeNumbers) {
  const Format &format = *GetParam();
  double largest = format.decode(format.largestBits());
  double n = 0;
  while (n <= largest) {
    ASSERT_EQ(compute("sinpi", format, n), 0U) << n;
    ASSERT_EQ(compute("sinpi", format, -n), format.signBit()) << n;
    n = n < 100 ? n + 1 : std::floor(n * 1.1);
  }
}

TEST_P(Pinned, ActivationsHaveTheirLimits) {
  const Format &format = *GetParam();
  for (const char *name : {"silu", "gelu", "gelu_tanh", "quick_gelu"}) {
    EXPECT_EQ(compute(name, format, -kInfinity), format.signBit()) << name;
    EXPECT_EQ(compute(name, format, -0.0), format.signBit()) << name;
    EXPECT_EQ(compute(name, format, kInfinity), format.encode(kInfinity))
        << name;
  }
  EXPECT_EQ(compute("sigmoid", format, 0.0), format.encode(0.5));
  EXPECT_EQ(compute("softplus", format, -kInfinity), 0U);
}

TEST(Values, GeluKeepsItsNegativeTail) {
  // 10 times the normal distribution's tail at 10.
  EXPECT_NEAR(kF32.decode(compute("gelu", kF32, -10.0)) /
                  -7.619853024160526e-23,
              1, 0x1p-23);
  EXPECT_NEAR(kF64.decode(compute("gelu", kF64, -10.0)) /
                  -7.619853024160526e-23,
              1, 0x1p-51);
}

TEST(Values, BytesWithoutInfinityOrNegativeZero) {
  const Format &finite = *findFormat("f8E4M3FN"),
               &oneZero = *findFormat("f8E4M3FNUZ");
  EXPECT_EQ(compute("exp", finite, 7.0), finite.nanBits());
  EXPECT_EQ(compute("log", finite, 0.0), finite.nanBits());
  EXPECT_EQ(compute("exp2", finite, 8.0), finite.encode(256));
  EXPECT_EQ(compute("silu", oneZero, -100.0), 0U);
}
