// With a constant that makes it simpler, pow is only that operation.

// REQUIRES: x86_64
// DEFINE: %{clang} = clang -march=x86-64-v3 -fno-math-errno -fpass-plugin=%llvm-plugin -S -emit-llvm %s -o -
// RUN: %{clang} -O2 -fno-unroll-loops | FileCheck %s --implicit-check-not='!prof'
// RUN: %{clang} -O1 -DBASES -Rpass=ulpine-expand 2>&1 >/dev/null | FileCheck %s --check-prefix=BASES --implicit-check-not='pow on'

#include <math.h>

// CHECK-LABEL: @squares
// CHECK: @llvm.fma.v4f64(<4 x double> [[X:%[0-9]+]], <4 x double> [[X]], <4 x double> zeroinitializer)
void squares(double *x) {
  for (int i = 0; i < 64; ++i)
    x[i] = pow(x[i], 2);
}

// CHECK-LABEL: @itself
// CHECK-NOT: {{fmul|fdiv}}
// CHECK: ret
double itself(double x) { return pow(x, 1); }

// CHECK-LABEL: @inverse
// CHECK-NEXT: fdiv float 1.0
// CHECK-NEXT: ret
static float power(float x, float y) { return powf(x, y); }
float inverse(float x) { return power(x, -1); }

// CHECK-LABEL: @root
// CHECK: @llvm.sqrt.f64
double root(double x) { return pow(x, 0.5); }

// CHECK-LABEL: @withInteger
// CHECK-NEXT: @llvm.fma.f64
// CHECK-NEXT: ret
double withInteger(double x) { return __builtin_powi(x, 2); }

#ifdef BASES
// BASES-DAG: exp2 on f64
// BASES-DAG: exp10 on f32
double bases(float y) { return pow(2, y) + powf(10, y); }
#endif
