// Math that is inlined into a strictfp function is still expanded.

// REQUIRES: x86_64
// DEFINE: %{clang} = clang -O2 -march=x86-64-v3 -fno-math-errno -fpass-plugin=%llvm-plugin -I%build/include
// RUN: %{clang} -mllvm -ulpine-options=require-all -Xclang -llvm-verify-each %s -o %t && %t

// The warning for its own calls names the true cause.
// RUN: %{clang} -ftrapping-math -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=errno
// CHECK: it is strictfp{{.*}}libulpine-libm

#include <ulpine/math.h>

float tanhf(float);
void sincosf(float, float *, float *);
static volatile float input = 0.75F, output;

static float plain(float x) {
  float sine, cosine;
  sincosf(tanhf(x), &sine, &cosine);
  return sine - cosine;
}

__attribute__((noinline)) void strict(void) {
#pragma STDC FENV_ACCESS ON
  output = plain(input) + 1;
}

int main(void) {
  float y = ulpine_tanhf(input);
  strict();
  return output != ulpine_sinf(y) - ulpine_cosf(y) + 1;
}
