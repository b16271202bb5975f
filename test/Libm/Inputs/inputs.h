// Seeded operands: special values, any bits, and everyday numbers.

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { kCount = 512 };
static float floats[2][kCount];
static double doubles[2][kCount];

/// The parts of a complex operand, and of a second one.
#define FIRST(real) real##s[0][i], real##s[1][i]
#define SECOND(real) real##s[1][i ^ 1], real##s[0][i ^ 1]

static void drawInputs(void) {
  const double specials[] = {0, -0.0, 1, -1, 0.5, 2, INFINITY, -INFINITY, NAN};
  uint64_t bits = 1;
  for (int operand = 0; operand < 2; ++operand)
    for (int i = 0; i < kCount; ++i) {
      bits = bits * 6364136223846793005 + 1442695040888963407;
      uint32_t high = bits >> 32;
      // In the first half, whole vectors stay off the rare paths.
      int kind = i < kCount / 2 ? 2 : (int)(high >> 8) % 3;
      double x =
          kind == 0 ? specials[high % 9]
                    : (double)(int64_t)bits * (i % 64 < 32 ? 0x1p-63 : 0x1p-59);
      if (i >= kCount / 2 && kind == 2)
        x = ldexp(x, (int)(high % 49) - 28);
      doubles[operand][i] = x;
      floats[operand][i] = (float)x;
      if (kind == 1) {
        memcpy(&doubles[operand][i], &bits, sizeof bits);
        memcpy(&floats[operand][i], &high, sizeof high);
      }
    }
}
