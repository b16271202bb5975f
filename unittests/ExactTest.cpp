//===- ExactTest.cpp - Formats and exact functions, against APFloat -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support.h"

#include "llvm/ADT/APFloat.h"

using namespace ulpine;
using namespace ulpine::test;
using llvm::APFloat;

static const llvm::fltSemantics &semanticsOf(const Format &format) {
  const std::map<std::string_view, APFloat::Semantics> all = {
      {"f64", APFloat::S_IEEEdouble},
      {"f32", APFloat::S_IEEEsingle},
      {"f16", APFloat::S_IEEEhalf},
      {"bf16", APFloat::S_BFloat},
      {"f8E5M2", APFloat::S_Float8E5M2},
      {"f8E4M3", APFloat::S_Float8E4M3},
      {"f8E3M4", APFloat::S_Float8E3M4},
      {"f8E4M3FN", APFloat::S_Float8E4M3FN},
      {"f8E5M2FNUZ", APFloat::S_Float8E5M2FNUZ},
      {"f8E4M3FNUZ", APFloat::S_Float8E4M3FNUZ},
      {"f8E4M3B11FNUZ", APFloat::S_Float8E4M3B11FNUZ},
      {"f8E8M0FNU", APFloat::S_Float8E8M0FNU},
      {"f6E2M3FN", APFloat::S_Float6E2M3FN},
      {"f6E3M2FN", APFloat::S_Float6E3M2FN},
      {"f4E2M1FN", APFloat::S_Float4E2M1FN}};
  return APFloat::EnumToSemantics(all.at(format.name));
}

static APFloat converted(APFloat value, const llvm::fltSemantics &semantics) {
  bool losesInfo = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  return value;
}

static uint64_t bitsOf(const APFloat &value) {
  return value.bitcastToAPInt().getZExtValue();
}

/// The result of an exact function. All but the FMA are exact in f64 too.
static uint64_t expectedBits(llvm::StringRef name, const Format &format,
                             llvm::ArrayRef<uint64_t> operands) {
  auto own = [&](size_t i) {
    return APFloat(semanticsOf(format), llvm::APInt(format.width, operands[i]));
  };
  auto at = [&](size_t i) {
    return format.decode(operands[std::min(i, operands.size() - 1)]);
  };
  double x = at(0), y = at(1), z = at(2);
  if (name == "fma" && format.width > 8) {
    APFloat sum = own(0);
    sum.fusedMultiplyAdd(own(1), own(2), APFloat::rmNearestTiesToEven);
    return bitsOf(sum);
  }
  if (name == "fma") {
    // Round to odd in f64, which APFloat's FMA on bytes is too rough to
    // replace.
    APFloat sum(x);
    bool isInexact =
        sum.fusedMultiplyAdd(APFloat(y), APFloat(z), APFloat::rmTowardZero) &
        APFloat::opInexact;
    return format.encode(kF64.decode(bitsOf(sum) | isInexact));
  }
  if (name.starts_with("is")) {
    const std::map<llvm::StringRef, bool> answers = {
        {"isnan", std::isnan(x)},
        {"isinf", std::isinf(x)},
        {"isfinite", std::isfinite(x)},
        {"isnormal", own(0).isNormal()}};
    return answers.at(name);
  }
  const std::map<llvm::StringRef, double> values = {
      {"sqrt", std::sqrt(x)},
      {"abs", std::fabs(x)},
      {"ceil", std::ceil(x)},
      {"floor", std::floor(x)},
      {"trunc", std::trunc(x)},
      {"round", std::round(x)},
      {"roundeven", std::nearbyint(x)},
      {"fmod", name == "fmod" ? std::fmod(x, y) : 0},
      {"copysign",
       std::copysign(x, operands.back() & format.signBit() ? -1.0 : 1.0)},
      {"clamp",
       maximum(minimum(APFloat(x), APFloat(z)), APFloat(y)).convertToDouble()}};
  return format.encode(values.at(name));
}

using Exact = ForEachFormat;
INSTANTIATE_TEST_SUITE_P(, Exact,
                         testing::ValuesIn(allFormats().begin(),
                                           allFormats().end()),
                         nameOfFormat);

TEST_P(Exact, FormatAgreesWithAPFloat) {
  const Format &format = *GetParam();
  uint64_t stride = format.isNarrow() ? 1 : 0x9e3779b97f4a7c15;
  for (uint64_t i = 0; i < uint64_t(1) << std::min(format.width, 16U); ++i) {
    uint64_t bits = i * stride & lowBits(format.width);
    APFloat value(semanticsOf(format), llvm::APInt(format.width, bits));
    double decoded = format.decode(bits);
    ASSERT_EQ(std::isnan(decoded), value.isNaN());
    if (value.isNaN())
      continue;
    ASSERT_EQ(kF64.encode(decoded),
              bitsOf(converted(value, APFloat::IEEEdouble())));
    ASSERT_EQ(format.canonical(format.encode(decoded)), format.canonical(bits));
    if (format.signBit() == 0)
      continue;
    // Around the tie above the value.
    for (double steps : {0.49, 0.5, 0.51}) {
      int exponent = std::max(std::ilogb(decoded), format.minExponent);
      double between = decoded + std::ldexp(steps, std::min(exponent, 1023) +
                                                       1 - int(format.digits));
      ASSERT_EQ(format.canonical(format.encode(between)),
                format.canonical(
                    bitsOf(converted(APFloat(between), semanticsOf(format)))));
    }
  }
}

TEST_P(Exact, FunctionsGiveTheDefinedResult) {
  const Format &format = *GetParam();
  constexpr size_t kCount = 1 << 16;
  for (const Function &entry : allFunctions()) {
    if (entry.isCertified())
      continue;
    Table inputs = drawInputs(entry, format, kCount);
    // Every narrow input, and every pair of bytes.
    for (size_t i = 0; i < kCount && format.isNarrow(); ++i) {
      inputs[0][i] = i & lowBits(format.width);
      if (format.width <= 8 && inputs.size() > 1)
        inputs[1][i] = i >> format.width & lowBits(format.width);
    }
    Table expected(1);
    for (size_t i = 0; i < kCount; ++i)
      expected[0].push_back(
          expectedBits(entry.name, format,
                       llvm::map_to_vector(inputs, [&](const auto &column) {
                         return column[i];
                       })));

    Graph graph = traceRecipe(entry, format);
    for (bool isStrict : {false, true}) {
      ArrayLoop loop = llvm::cantFail(ArrayLoop::compile(
          graph, {target("native"), !isStrict, isStrict}, 8));
      EXPECT_TRUE(sameBits(format, inputs, run(loop, graph, inputs), expected))
          << entry.name.str();
    }
  }
}

TEST(NarrowFma, RoundsOnce) {
  // Each product is a tie, which the addend is too small to move in f32.
  auto fma = [](const Format &format, double a, double b, double c) {
    return format.decode(interpret(
        traceRecipe(function("fma"), format),
        {{format.encode(a)}, {format.encode(b)}, {format.encode(c)}})[0][0]);
  };
  EXPECT_EQ(fma(kF16, 3, 683, 0x1p-24), 2050);
  EXPECT_EQ(fma(kF16, 7, 293, -0x1p-24), 2050);
  EXPECT_EQ(fma(kBF16, 7, 37, -0x1p-133), 258);
  EXPECT_EQ(fma(kBF16, 0x1p127, 2, -0x1p127), 0x1p127);
}
