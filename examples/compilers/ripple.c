#include <math.h>

void ripple(float *x, int count) {
  for (int i = 0; i < count; ++i)
    x[i] = tanhf(sinf(x[i]));
}
