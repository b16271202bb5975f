#include <ulpine/math.h>

extern "C" __global__ void ripple(float *x) {
  int i = threadIdx.x;
  x[i] = ulpine_tanhf(ulpine_sinf(x[i]));
}
