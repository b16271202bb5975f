//===- IdentitiesTest.cpp - Powers that are simpler operations ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Identities.h"
#include "Support.h"

using namespace ulpine;
using namespace ulpine::test;

using Identities = ForEachFormat;
INSTANTIATE_TEST_SUITE_P(, Identities,
                         testing::Values(&kF32, &kF64, &kF16, &kBF16,
                                         findFormat("f8E4M3FN")),
                         nameOfFormat);

/// Samples, and the values at which two identities meet.
static std::vector<uint64_t> drawOperands(const Format &format) {
  std::vector<uint64_t> operands =
      drawInputs(function("exp2"), format, 4096)[0];
  for (double value : {2.0, 1.0, -1.0, 0.5, 10.0, -0.0, -HUGE_VAL})
    operands.push_back(format.encode(value));
  return operands;
}

static Table powerAt(const Function &power, const Format &format,
                     unsigned operand, double value,
                     const std::vector<uint64_t> &others) {
  Table inputs(2, others);
  inputs[operand].assign(
      others.size(), power.formula().takesInteger
                         ? int64_t(value) & lowBits(std::max(format.width, 32U))
                         : format.encode(value));
  return interpret(traceRecipe(power, format), inputs);
}

TEST_P(Identities, GiveAVariableTheBitsOfAConstant) {
  const Format &format = *GetParam();
  Table others = {drawOperands(format)};
  for (const Function *power : {&function("pow"), &function("fpowi")})
    for (const Identity &identity : power->identities) {
      std::array<std::optional<double>, 2> constants;
      constants[identity.operand] = identity.value;
      std::optional<SimplerCall> call = findSimplerCall(*power, constants);
      if (!call)
        FAIL() << identity.value;
      EXPECT_TRUE(sameBits(
          format, others,
          powerAt(*power, format, identity.operand, identity.value, others[0]),
          interpret(traceRecipe(call->function, format), others)))
          << power->name.str() << " as " << call->function.name.str();
    }
}

TEST_P(Identities, AreTheOperationsOfIEEE754) {
  const Format &format = *GetParam();
  Table bases = {drawOperands(format)};
  auto expect = [&](double exponent, double (*operation)(double)) {
    // A double has over twice the digits of the others, so rounding twice is
    // safe.
    Table expected = bases;
    for (uint64_t &bits : expected[0])
      bits = format.encode(operation(format.decode(bits)));
    EXPECT_TRUE(sameBits(
        format, bases, powerAt(function("pow"), format, 1, exponent, bases[0]),
        expected))
        << exponent;
  };
  expect(2, [](double x) { return x * x; });
  expect(1, [](double x) { return x; });
  expect(-1, [](double x) { return 1 / x; });
  expect(0.5, [](double x) {
    return std::isinf(x) ? HUGE_VAL : std::sqrt(x + 0.0);
  });
}

TEST(SimplerCalls, NeedTheRightOperand) {
  const Function &pow = function("pow");
  EXPECT_FALSE(findSimplerCall(pow, {std::nullopt, 10.0}));
  EXPECT_FALSE(findSimplerCall(pow, {0.5, std::nullopt}));
  EXPECT_FALSE(findSimplerCall(function("hypot"), {2.0, 2.0}));
}
