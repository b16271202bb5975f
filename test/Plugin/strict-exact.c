// An exact function gets no warning in a strictfp function either.

// REQUIRES: x86_64
// RUN: clang -O2 -march=x86-64-v3 -fno-math-errno -frounding-math -fpass-plugin=%llvm-plugin \
// RUN:   -mllvm -ulpine-options=require-all -I%build/include -c %s -o %t.o

#include <ulpine/math.h>

double exact(double x) {
  return __builtin_fmod(__builtin_fma(x, x, __builtin_sqrt(x)), 3);
}
double ofHeader(double x, double y) { return ulpine_pow(x, y); }
