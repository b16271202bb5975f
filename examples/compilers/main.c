// Prints what `ripple` gives. See docs/compilers.md.

#include <stdio.h>

void ripple(float *x, int count);

int main(void) {
  // An odd count leaves a vectorised loop a tail.
  enum { kCount = 1023 };
  static float x[kCount];
  for (int i = 0; i < kCount; ++i)
    x[i] = (float)(i - 500) / 64;
  ripple(x, kCount);
  for (int i = 0; i < kCount; ++i)
    printf("%a\n", x[i]);
  return 0;
}
