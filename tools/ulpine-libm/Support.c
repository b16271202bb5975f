//===- Support.c - What the generated code calls --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <errno.h>
#include <fenv.h>
#include <math.h>

#ifdef __x86_64__
#include <cpuid.h>
#include <xmmintrin.h>
#endif

#pragma GCC visibility push(hidden)

const float ulpineTiny = 0x1p-60F;

#ifdef __x86_64__
/// A `Level`. A call that comes before it is set is slower, with the same bits.
unsigned char ulpineLevel;

/// libgcc's own test knows the CPUs of only some makers.
__attribute__((constructor(101))) static void findLevel(void) {
  enum { kSavesYmm = 0x06, kSavesZmm = 0xe6 };
  const unsigned fma = bit_FMA | bit_AVX | bit_OSXSAVE;
  const unsigned avx512 =
      bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL;
  unsigned basic = 0, extended = 0, saved = 0, unused = 0;
  __get_cpuid(1, &unused, &unused, &basic, &unused);
  __get_cpuid_count(7, 0, &unused, &extended, &unused, &unused);
  if ((basic & fma) != fma || !(extended & bit_AVX2))
    return;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
  if ((saved & kSavesYmm) == kSavesYmm)
    ulpineLevel =
        1 + ((saved & kSavesZmm) == kSavesZmm && (extended & avx512) == avx512);
}

/// `fenv.h` would also save the x87 unit, which takes longer than a recipe.
typedef unsigned Environment;

void ulpineEnter(Environment *saved) {
  *saved = _mm_getcsr();
  unsigned clean = (*saved & ~_MM_ROUND_MASK) | _MM_MASK_MASK;
  if (clean != *saved)
    _mm_setcsr(clean);
}

void ulpineLeave(const Environment *saved) { _mm_setcsr(*saved); }
#else
typedef fenv_t Environment;

void ulpineEnter(Environment *saved) {
  feholdexcept(saved);
  fesetround(FE_TONEAREST);
}

void ulpineLeave(const Environment *saved) { fesetenv(saved); }
#endif

_Static_assert(sizeof(Environment) <= 64, "the careful path has room for it");

/// Sets errno and raises the flag that C asks for. A function of one operand
/// passes it twice.
void ulpineReport(double result, double x, double y, double lastExact) {
  if (isnan(result) && !isnan(x) && !isnan(y)) {
    errno = EDOM;
    feraiseexcept(FE_INVALID);
  }
  if (!isfinite(x) || !isfinite(y))
    return;
  // Every pole and every exact zero lies at one of these.
  int isExact = x <= lastExact || x == 0 || fabs(x) == 1;
  if (isinf(result)) {
    errno = ERANGE;
    feraiseexcept(isExact ? FE_DIVBYZERO : FE_OVERFLOW);
  } else if (result == 0 && !isExact) {
    errno = ERANGE;
    feraiseexcept(FE_UNDERFLOW);
  }
}

/// The same for the parts of f(z, w), by Annex G.
void ulpineReportComplex(double real, double imag, double zReal, double zImag,
                         double wReal, double wImag) {
  if (isunordered(real, imag) && !isunordered(zReal, zImag) &&
      !isunordered(wReal, wImag)) {
    errno = EDOM;
    feraiseexcept(FE_INVALID);
  }
  if ((isinf(real) || isinf(imag)) && isfinite(zReal) && isfinite(zImag) &&
      isfinite(wReal) && isfinite(wImag)) {
    errno = ERANGE;
    feraiseexcept(zReal == 0 && zImag == 0 ? FE_DIVBYZERO : FE_OVERFLOW);
  }
}

void ulpineStoreGammaSign(double x, int *sign) {
  int isMinus =
      signbit(x) && (x == 0 || (isless(floor(x), x) && fmod(floor(x), 2) != 0));
  *sign = isMinus ? -1 : 1;
}

#pragma GCC visibility pop
