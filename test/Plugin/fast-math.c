// An explicit budget beats -ffast-math.

// REQUIRES: x86_64
// DEFINE: %{clang} = clang -O2 -march=x86-64-v3 -fpass-plugin=%llvm-plugin
// RUN: clang -O1 -march=x86-64-v3 -I%build/include -DJUDGE -c %s -o %t.judge.o
// RUN: %{clang} -ffast-math -mllvm -ulpine-options=max-ulp=0.5 -c %s -o %t.o
// RUN: clang %t.o %t.judge.o -lm -o %t && %t
// RUN: %{clang} -ffast-math -c %s -o %t.o
// RUN: clang %t.o %t.judge.o -lm -o %t && not %t

enum { kCount = 1 << 16 };
#define EACH(F) F(sinf) F(expf) F(logf) F(tanhf) F(atanf) F(sqrtf)

#ifndef JUDGE
#define MAP(function)                                                          \
  void map_##function(const float *restrict x, float *restrict y) {            \
    for (int i = 0; i < kCount; ++i)                                           \
      y[i] = __builtin_##function(x[i]);                                       \
  }
EACH(MAP)
#else
#include <ulpine/math.h>

#define ulpine_cr_sqrtf __builtin_sqrtf
#define COUNT_WRONG(function)                                                  \
  void map_##function(const float *, float *);                                 \
  map_##function(x, y);                                                        \
  for (int i = 0; i < kCount; ++i)                                             \
    wrong += y[i] != ulpine_cr_##function(x[i]);

int main(void) {
  static float x[kCount], y[kCount];
  int wrong = 0;
  for (int i = 0; i < kCount; ++i)
    x[i] = (float)(i + 1) / 999;
  EACH(COUNT_WRONG)
  return wrong != 0;
}
#endif
