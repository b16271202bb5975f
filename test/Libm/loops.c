// A vectorised loop has the header's bits in its body and its tail.

// REQUIRES: x86_64, gcc
// DEFINE: %{common} = -O3 -fno-math-errno -I%build/include %s -o %t
// DEFINE: %{link} = -L%build/lib -Wl,-rpath,%build/lib -lulpine-libm -lm
// RUN: clang -O1 -march=x86-64-v3 -DREFERENCE -I%build/include -c %s -o %t.o

// RUN: gcc -march=x86-64-v3 -fopenmp-simd %{common} %t.o %{link} && %t
// RUN: llvm-nm -uj %t | FileCheck %s --check-prefix=AVX2
// AVX2-DAG: _ZGVdN8v_expf{{$}}
// AVX2-DAG: _ZGVdN4vv_pow{{$}}
// RUN: clang -march=x86-64-v3 -fveclib=libmvec %{common} %t.o %{link} && %t
// RUN: llvm-nm -uj %t | FileCheck %s --check-prefix=AVX2

// `sincos` takes its pointers in other registers for each instruction set.
// DEFINE: %{gcc} = gcc -fopenmp-simd -fno-builtin %{common} %t.o %{link}
// RUN: %{gcc} && %t && llvm-nm -uj %t | grep _ZGVbN4vvv_sincosf
// RUN: %{gcc} -mavx && %t && llvm-nm -uj %t | grep _ZGVcN8vvv_sincosf
// RUN: %{gcc} -mavx2 && %t && llvm-nm -uj %t | grep _ZGVdN8vvv_sincosf
// RUN: %if avx512vl %{ %{gcc} -mavx512f && %t %}

// A program that was linked with glibc's has other bits, until it is preloaded.
// RUN: gcc -march=x86-64-v3 %{common} %t.o -lm -Wl,-z,now && not %t
// RUN: env LD_PRELOAD=%build/lib/libulpine-libm.so %t 2>&1 | count 0

// A static link keeps them where libm's other functions bring in their own.
// RUN: gcc %{common} %t.o -static -Wl,-ucacos,-ucacoshf,-uclog10,-ucpowl,-ugamma,-uj0f %build/lib/libulpine-libm.a -lm && %t

#define _GNU_SOURCE
enum { kCount = 1003 };
struct Results {
  float exp[kCount], sine[kCount], cosine[kCount];
  double pow[kCount], wideSine[kCount], wideCosine[kCount];
};
void reference(const float *x, struct Results *results);

#ifdef REFERENCE
#include <ulpine/math.h>

void reference(const float *x, struct Results *results) {
  for (int i = 0; i < kCount; ++i) {
    results->exp[i] = ulpine_expf(x[i]);
    results->pow[i] = ulpine_pow(x[i] + 50, x[i]);
    ulpine_sincosf(x[i], results->sine + i, results->cosine + i);
    ulpine_sincos(x[i], results->wideSine + i, results->wideCosine + i);
  }
}
#else
#include <fenv.h>
#include <math.h>
#include <string.h>
#include <ulpine/libm.h>

#pragma omp declare simd notinbranch
void sincosf(float, float *, float *);
#pragma omp declare simd notinbranch
void sincos(double, double *, double *);

static float x[kCount];
static double wide[kCount];
static struct Results got, wanted;
static float *to[2][kCount];
static double *wideTo[2][kCount];

int main(void) {
  for (int i = 0; i < kCount; ++i) {
    wide[i] = x[i] = (float)(i - 500) / 11;
    to[0][i] = got.sine + i, to[1][i] = got.cosine + i;
    wideTo[0][i] = got.wideSine + i, wideTo[1][i] = got.wideCosine + i;
  }
  reference(x, &wanted);
  for (int i = 0; i < kCount; ++i)
    got.exp[i] = expf(x[i]);
  for (int i = 0; i < kCount; ++i)
    got.pow[i] = pow((double)(x[i] + 50), (double)x[i]);
  fesetround(FE_UPWARD);
#pragma omp simd
  for (int i = 0; i < kCount; ++i)
    sincosf(x[i], to[0][i], to[1][i]);
#pragma omp simd
  for (int i = 0; i < kCount; ++i)
    sincos(wide[i], wideTo[0][i], wideTo[1][i]);
  return memcmp((char *)&got, (char *)&wanted, sizeof got) != 0;
}
#endif
