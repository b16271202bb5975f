// REQUIRES: x86_64
// DEFINE: %{clang} = clang -O2 -march=x86-64-v3 -fno-math-errno -fpass-plugin=%llvm-plugin -I%build/include
// RUN: %{clang} -S -emit-llvm %s -o - | FileCheck %s
// RUN: %{clang} %s -o %t && %t

#include <ulpine/math.h>

void sincos(double x, double *sine, double *cosine);

// CHECK-LABEL: @both
// CHECK: @llvm.fma.v4f64
// CHECK-COUNT-2: store <4 x {{double|i64}}>
// CHECK-LABEL: @main
__attribute__((noinline)) void both(const double *restrict x,
                                    double *restrict sines,
                                    double *restrict cosines, int count) {
  for (int i = 0; i < count; ++i)
    sincos(x[i], sines + i, cosines + i);
}

int main(void) {
  enum { kCount = 1003 };
  static double x[kCount], sines[kCount], cosines[kCount];
  for (int i = 0; i < kCount; ++i)
    x[i] = i % 37 == 0 ? 1e300 : (i - 500) / 19.0;
  both(x, sines, cosines, kCount);
  for (int i = 0; i < kCount; ++i)
    if (sines[i] != ulpine_sin(x[i]) || cosines[i] != ulpine_cos(x[i]))
      return 1;
  return 0;
}
