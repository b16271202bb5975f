// Holds every symbol of libulpine-libm to the bits of `ulpine/math.h`, which
// `recipes.c` computes, and the scalar ones to C's rules for errors.
// `functions.inc` has a UNARY or BINARY line for each.

#define _GNU_SOURCE
#include <complex.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "inputs.h"

#ifdef __aarch64__
#include <arm_sve.h>
#endif

static int failures;

static void expectSame(const char *name, double x, double got, double wanted) {
  if (isnan(wanted) ? isnan(got)
                    : got == wanted && signbit(got) == signbit(wanted))
    return;
  if (++failures < 20)
    printf("%s(%a) = %a, not %a\n", name, x, got, wanted);
}

/// The next of the results that `recipes.c` wrote.
static double wanted[kCount];
static void readWanted(void) {
  if (fread(wanted, sizeof wanted, 1, stdin) != 1)
    abort();
}

#define ONE(x, y) x
#define TWO(x, y) x, y
#define VECTOR(real, lanes)                                                    \
  real __attribute__((vector_size(sizeof(real) * (lanes))))

/// Annex F lets a function raise "inexact" and "underflow" without cause.
static int findFalseFlags(double result) {
  return fetestexcept(isnan(result) ? FE_DIVBYZERO | FE_OVERFLOW
                      : isinf(result)
                          ? FE_INVALID
                          : FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
}

#define CHECK_SCALAR(name, real, OPERANDS)                                     \
  real name(OPERANDS(real, real));                                             \
  for (int i = 0; i < kCount; ++i) {                                           \
    fesetround(i % 3 ? FE_TONEAREST : i % 2 ? FE_UPWARD : FE_TOWARDZERO);      \
    feclearexcept(FE_ALL_EXCEPT);                                              \
    volatile real y = name(OPERANDS(real##s[0][i], real##s[1][i]));            \
    expectSame("false flags of " #name, real##s[0][i], findFalseFlags(y), 0);  \
    fesetround(FE_TONEAREST);                                                  \
    expectSame(#name, real##s[0][i], y, wanted[i]);                            \
  }

#define DEFINE_VECTOR(symbol, real, lanes, OPERANDS, ATTRIBUTE, CONVENTION)    \
  ATTRIBUTE CONVENTION VECTOR(real, lanes)                                     \
      symbol(OPERANDS(VECTOR(real, lanes), VECTOR(real, lanes)));              \
  ATTRIBUTE static void check##symbol(void) {                                  \
    for (int i = 0; i < kCount; i += (lanes)) {                                \
      VECTOR(real, lanes) x, y;                                                \
      memcpy(&x, real##s[0] + i, sizeof x);                                    \
      memcpy(&y, real##s[1] + i, sizeof y);                                    \
      y = symbol(OPERANDS(x, y));                                              \
      for (int k = 0; k < (lanes); ++k)                                        \
        expectSame(#symbol, x[k], y[k], wanted[i + k]);                        \
    }                                                                          \
  }

#ifdef __x86_64__
#define FOR_ABI(DO, isa, feature, lanes, tail, ...)                            \
  DO(feature, _ZGV##isa##N##lanes##tail, lanes, __VA_ARGS__)
#define FOR_ABIS(DO, half, narrow, wide, widest, ...)                          \
  FOR_ABI(DO, b, "sse2", narrow, __VA_ARGS__)                                  \
  FOR_ABI(DO, c, "avx", wide, __VA_ARGS__)                                     \
  FOR_ABI(DO, d, "avx2", wide, __VA_ARGS__)                                    \
  FOR_ABI(DO, e, "avx512f", widest, __VA_ARGS__)
#define DEFINE(feature, symbol, lanes, real, OPERANDS)                         \
  DEFINE_VECTOR(symbol, real, lanes, OPERANDS,                                 \
                __attribute__((target(feature))), )
#define RUN(feature, symbol, ...)                                              \
  if (__builtin_cpu_supports(feature))                                         \
    check##symbol();
#else
#define FOR_ABIS(DO, half, narrow, wide, widest, tail, ...)                    \
  DO(Neon, _ZGVnN##narrow##tail, narrow, __VA_ARGS__)                          \
  half(DO(Neon, _ZGVnN2##tail, 2, __VA_ARGS__))                                \
      DO(Sve, _ZGVsMx##tail, 0, __VA_ARGS__)
#define DEFINE(kind, ...) DEFINE_##kind(__VA_ARGS__)
#define DEFINE_Neon(symbol, lanes, real, OPERANDS)                             \
  DEFINE_VECTOR(symbol, real, lanes, OPERANDS, ,                               \
                __attribute__((aarch64_vector_pcs)))
typedef svfloat32_t Scalablefloat;
typedef svfloat64_t Scalabledouble;
#define DEFINE_Sve(symbol, lanes, real, OPERANDS)                              \
  Scalable##real symbol(OPERANDS(Scalable##real, Scalable##real), svbool_t);   \
  static void check##symbol(void) {                                            \
    real y[kCount];                                                            \
    svbool_t all = svptrue_b8();                                               \
    for (size_t i = 0; i < kCount; i += svcntb() / sizeof(real))               \
      svst1(all, y + i,                                                        \
            symbol(OPERANDS(svld1(all, real##s[0] + i),                        \
                            svld1(all, real##s[1] + i)),                       \
                   all));                                                      \
    for (int i = 0; i < kCount; ++i)                                           \
      expectSame(#symbol, real##s[0][i], y[i], wanted[i]);                     \
  }
#define RUN(kind, symbol, ...) check##symbol();
#endif

#define KEEP(...) __VA_ARGS__
#define DROP(...)
#define EACH_float(DO, ...) FOR_ABIS(DO, KEEP, 4, 8, 16, __VA_ARGS__)
#define EACH_double(DO, ...) FOR_ABIS(DO, DROP, 2, 4, 8, __VA_ARGS__)

#define UNARY(name, real) EACH_##real(DEFINE, v_##name, real, ONE)
#define BINARY(name, real) EACH_##real(DEFINE, vv_##name, real, TWO)
#include "functions.inc"
#undef UNARY
#undef BINARY

static void checkBits(void) {
#define CHECK(name, real, tail, OPERANDS)                                      \
  {                                                                            \
    readWanted();                                                              \
    CHECK_SCALAR(name, real, OPERANDS)                                         \
    EACH_##real(RUN, tail, real, OPERANDS)                                     \
  }
#define UNARY(name, real) CHECK(name, real, v_##name, ONE)
#define BINARY(name, real) CHECK(name, real, vv_##name, TWO)
#include "functions.inc"
  // gcc joins a sine and a cosine in a loop's tail, but not in its body.
  for (int i = 0; i < kCount; ++i) {
    double sine, cosine, x = doubles[0][i];
    sincos(x, &sine, &cosine);
    expectSame("sincos", x, sine, sin(x));
    expectSame("sincos", x, cosine, cos(x));
    float sinef, cosinef, xf = floats[0][i];
    sincosf(xf, &sinef, &cosinef);
    expectSame("sincosf", xf, sinef, sinf(xf));
    expectSame("sincosf", xf, cosinef, cosf(xf));
  }
}

#define JOIN(...) __builtin_complex(__VA_ARGS__)

static void checkScalarOnly(void) {
#define CHECK_PART(name, real, part)                                           \
  readWanted();                                                                \
  for (int i = 0; i < kCount; ++i) {                                           \
    fesetround(i % 2 ? FE_TONEAREST : FE_UPWARD);                              \
    volatile real y = part;                                                    \
    fesetround(FE_TONEAREST);                                                  \
    expectSame(#name, real##s[0][i], y, wanted[i]);                            \
  }
#define CHECK_PARTS(name, real, ...)                                           \
  CHECK_PART(name, real, __real__ name(__VA_ARGS__))                           \
  CHECK_PART(name, real, __imag__ name(__VA_ARGS__))
#define REAL_OF_COMPLEX(name, real)                                            \
  CHECK_PART(name, real, name(JOIN(FIRST(real))))
#define COMPLEX(name, real) CHECK_PARTS(name, real, JOIN(FIRST(real)))
#define COMPLEX_OF_TWO(name, real)                                             \
  CHECK_PARTS(name, real, JOIN(FIRST(real)), JOIN(SECOND(real)))
#define LOG_GAMMA(name, real)                                                  \
  readWanted();                                                                \
  CHECK_SCALAR(name, real, ONE)                                                \
  for (int i = 0; i < kCount; ++i) {                                           \
    real x = real##s[0][i];                                                    \
    int sign = signgam = 0;                                                    \
    expectSame(#name "_r", x, name##_r(x, &sign), wanted[i]);                  \
    expectSame("signgam after " #name "_r", x, signgam, 0);                    \
    (void)name(x);                                                             \
    expectSame("signgam", x, signgam, sign);                                   \
    if (!isnan(tgamma(x)))                                                     \
      expectSame("the sign of gamma", x, sign, copysign(1, tgamma(x)));        \
  }
#include "scalar-only.inc"
}

double sinpi(double), cospi(double), tanpi(double), rsqrt(double);

static void checkErrors(void) {
#define EXPECT(call, error, flags)                                             \
  {                                                                            \
    errno = 0;                                                                 \
    feclearexcept(FE_ALL_EXCEPT);                                              \
    (void)(call);                                                              \
    int raised = fetestexcept(                                                 \
        (flags) ? (flags) : FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);          \
    expectSame("errno of " #call, 0, errno, error);                            \
    expectSame("flags of " #call, 0, raised, flags);                           \
  }
  double sine, cosine;
  EXPECT(log(-1), EDOM, FE_INVALID)
  EXPECT(acosf(2), EDOM, FE_INVALID)
  EXPECT(sin(INFINITY), EDOM, FE_INVALID)
  EXPECT(sincos(INFINITY, &sine, &cosine), EDOM, FE_INVALID)
  EXPECT(pow(-2, 0.5), EDOM, FE_INVALID)
  EXPECT(logf(0), ERANGE, FE_DIVBYZERO)
  EXPECT(log1p(-1), ERANGE, FE_DIVBYZERO)
  EXPECT(atanh(1), ERANGE, FE_DIVBYZERO)
  EXPECT(pow(0, -1), ERANGE, FE_DIVBYZERO)
  EXPECT(tanpi(2.5), ERANGE, FE_DIVBYZERO)
  EXPECT(rsqrt(0), ERANGE, FE_DIVBYZERO)
  EXPECT(expf(89), ERANGE, FE_OVERFLOW)
  EXPECT(hypot(DBL_MAX, DBL_MAX), ERANGE, FE_OVERFLOW)
  EXPECT(exp(-746), ERANGE, FE_UNDERFLOW)
  EXPECT(erfc(30), ERANGE, FE_UNDERFLOW)
  EXPECT(powf(0.5F, 200), ERANGE, FE_UNDERFLOW)
  EXPECT(lgamma(-3), ERANGE, FE_DIVBYZERO)
  EXPECT(lgammaf(FLT_MAX), ERANGE, FE_OVERFLOW)
  EXPECT(clog(0), ERANGE, FE_DIVBYZERO)
  EXPECT(cexpf(JOIN(90.0F, 1.0F)), ERANGE, FE_OVERFLOW)
  EXPECT(cexp(JOIN(1.0, HUGE_VAL)), EDOM, FE_INVALID)
  EXPECT(lgamma(2), 0, 0)
  EXPECT(ctanh(JOIN(1e300, 1.0)), 0, 0)
  EXPECT(csqrt(JOIN(HUGE_VAL, (double)NAN)), 0, 0)
  EXPECT(exp(1), 0, 0)
  EXPECT(tanh(1e300), 0, 0)
  EXPECT(tanhf(2e5F), 0, 0)
  EXPECT(erff(-3e4F), 0, 0)
  EXPECT(pow(0, 0), 0, 0)
  EXPECT(sinf(1e-30F), 0, 0)
  EXPECT(log(1), 0, 0)
  EXPECT(sin(0), 0, 0)
  EXPECT(sinpi(3), 0, 0)
  EXPECT(exp(-INFINITY), 0, 0)
  EXPECT(exp(INFINITY), 0, 0)
  EXPECT(log(NAN), 0, 0)
  EXPECT(pow(0, -INFINITY), 0, 0)
  EXPECT(pow(-2, NAN), 0, 0)
}

int main(void) {
  drawInputs();
  checkBits();
  checkScalarOnly();
  checkErrors();
  return failures != 0;
}
