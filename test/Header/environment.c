// A program that tells its compiler that it uses rounding modes or flags gets
// the same bits in any mode, and no flag.

// REQUIRES: gcc, qemu-aarch64, x86_64
// DEFINE: %{common} = -I%build/include -Wall -Werror %s -o %t -lm
// DEFINE: %{x86} = -march=x86-64-v3 %{common}
// RUN: gcc -O3 -frounding-math %{x86} && %t
// RUN: gcc -O0 -frounding-math %{x86} && %t
// RUN: clang -O3 -frounding-math %{x86} && %t
// RUN: clang -O3 -ftrapping-math %{x86} && %t
// RUN: clang -O0 -ffp-model=strict %{x86} && %t
// RUN: clang -O3 -DPRAGMA %{x86} && %t
// RUN: clang -O3 -frounding-math --target=aarch64-linux-gnu -fuse-ld=lld -static %{common}
// RUN: qemu-aarch64 %t

// Any other program pays nothing.
// RUN: gcc -O0 -S %{x86} && not grep mxcsr %t
// RUN: clang -O0 -S -Qunused-arguments %{x86} && not grep mxcsr %t

#define _GNU_SOURCE
#ifdef PRAGMA
#pragma STDC FENV_ACCESS ON
#endif
#include <fenv.h>
#include <math.h>
#include <string.h>
#include <ulpine/math.h>

enum { kErrors = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW, kCount = 7 };
static volatile float operands[kCount] = {5e-11F, 0,   2.7F,     -1e30F,
                                          3e-39F, NAN, -INFINITY};
static double results[4][kCount][8], thirds[4];

static __attribute__((noinline)) void compute(double (*out)[8], double *third) {
  for (int i = 0; i < kCount; ++i) {
    float x = operands[i];
    out[i][0] = ulpine_expm1f(x);
    out[i][1] = ulpine_pow(x, 2.5);
    out[i][2] = ulpine_fast_tanhf(x);
    out[i][3] = ulpine_cr_expf(x);
    ulpine_sincos(x, out[i] + 4, out[i] + 5);
    ulpine_cexp(x, 1, out[i] + 6, out[i] + 7);
  }
  // The program's own arithmetic follows its mode.
  *third = ulpine_exp(operands[1]) / 3;
}

int main(void) {
  const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  for (int i = 0; i < 4; ++i) {
    fesetround(modes[i]);
    if (i == 2)
      feenableexcept(kErrors);
    compute(results[i], thirds + i);
    if (fetestexcept(kErrors) || fegetround() != modes[i] ||
        memcmp((char *)results[i], (char *)results[0], sizeof *results) != 0)
      return 1;
  }
  return !(thirds[1] > thirds[2] && results[0][0][0] == 5e-11F);
}
