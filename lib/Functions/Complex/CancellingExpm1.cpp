//===- CancellingExpm1.cpp - e^x cos(y) - 1 to about 150 bits -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Complex/Formulas.h"
#include "Complex/Triple.h"
#include "Generated/Exp.h"
#include "Generated/ThreeWords.h"
#include "Generated/Trig.h"
#include "Trig/Reduction.h"

namespace ulpine::recipes::complex {

static Triple tripleAt(const Words &words, size_t first = 0) {
  return {words[first], words[first + 1], words[first + 2]};
}

static Triple inverseFactorial(size_t n) {
  return tripleAt(kInverseFactorials, 3 * (n - 1));
}

static Triple selectTriple(Bool condition, const Triple &a, const Triple &b) {
  return {select(condition, a.words[0], b.words[0]),
          select(condition, a.words[1], b.words[1]),
          select(condition, a.words[2], b.words[2])};
}

/// Horner's rule. From the power `triples` on two words will do, and from
/// `pairs` on one.
static Triple sumSeries(const Triple &x, size_t triples, size_t pairs,
                        size_t count,
                        const std::function<Triple(size_t)> &coefficient) {
  Triple sum;
  for (size_t power = count; power-- > 0;)
    sum = Triple(size_t(1) + (power < pairs) + (power < triples))
              .add(coefficient(power))
              .addProduct(sum, x);
  return sum;
}

/// a less a multiple of pi / 2, and whether that multiple is odd.
static std::pair<Triple, Bool> reduce(Float a) {
  std::vector<Int> fraction = fractionOfTurn(a, 0, 4);
  Int count = (fraction[0] + (uint64_t(1) << 61)) >> 62;
  fraction[0] = fraction[0] - (count << 62);
  // Halves of words convert exactly.
  Triple quadrants;
  for (int i = 0; i < 8; ++i) {
    Int word = fraction[i / 2];
    Int half = i == 0       ? shiftRightSigned(word, 32)
               : i % 2 == 0 ? word >> 32
                            : word & lowBits(32);
    quadrants.add(roundedProduct(toFloat(half), twoTo(-30 - 32 * i)));
  }
  Bool isLarge = a > 0.78;
  return {selectTriple(isLarge,
                       Triple().addProduct(quadrants, tripleAt(kHalfPi)),
                       tripleOf(a)),
          isLarge & isBitSet(count, 0)};
}

/// With x = n ln(2) + s and g = 2^n cos(y) - 1, it is g + (1 + g) expm1(s). It
/// only cancels where the cosine is positive.
Float cancellingExpm1(Float x, Float y) {
  // Near 0 it is x - y^2 / 2, and is lifted clear of the subnormals.
  Bool isTiny = (abs(x) < 0x1p-800) & (abs(y) < 0x1p-400);
  x = roundedProduct(x, select(isTiny, 0x1p200, 1));
  auto [r, isSine] = reduce(roundedProduct(abs(y), select(isTiny, 0x1p100, 1)));

  Rounded n = roundProduct(x, kInverseLn2[0]);
  Triple s = tripleOf(x).addProduct(tripleOf(-n.asFloat()), tripleAt(kLongLn2));
  Triple growth =
      Triple().addProduct(s, sumSeries(s, 12, 21, 29, [](size_t power) {
                            return inverseFactorial(power + 1);
                          }));

  // |sin(r)| = |r| P(-r^2), and cos(r) - 1 = -r^2 P(-r^2).
  Triple z = Triple().addProduct(r, r).times(-1);
  Triple series = sumSeries(z, 8, 13, 18, [&](size_t power) {
    return selectTriple(isSine, inverseFactorial(2 * power + 1),
                        inverseFactorial(2 * power + 2));
  });
  Triple lead = selectTriple(isSine, r.times(copySign(1, r.words[0])), z);
  Float power = powerOfTwo(n.asInt());
  Triple g = tripleOf(select(isSine, -1, power - 1))
                 .addProduct(lead.times(power), series);

  Float sum = Triple(g).add(growth).addProduct(g, growth).toPair().hi;
  // The term of the fourth order, where it underflows, is negative.
  return select(sum == 0, -0.0, sum * select(isTiny, 0x1p-200, 1));
}

} // namespace ulpine::recipes::complex
