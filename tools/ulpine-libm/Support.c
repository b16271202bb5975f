//===- Support.c - What the generated code calls --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <math.h>

#ifdef __x86_64__
#include <cpuid.h>
#include <xmmintrin.h>
#endif

#ifdef __GLIBC__
/// ISO C leaves the name `signgam` to the program. This is the library's own.
extern int librarySigngam __asm__("__signgam");
#else
extern int librarySigngam __asm__("signgam");
#endif

#pragma GCC visibility push(hidden)

_Alignas(16) const float ulpineTiny[4] = {0x1p-60F, -0x1p-60F};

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

/// By arithmetic, since `feraiseexcept` takes the slow way through the x87
/// unit.
static void raiseFlags(int flags) {
  static const volatile double zero = 0, huge = DBL_MAX, tiny = DBL_MIN;
  volatile double sink = 0;
  if (flags & FE_INVALID)
    sink = zero / zero; // NOLINT(misc-redundant-expression)
  if (flags & FE_DIVBYZERO)
    sink = 1 / zero;
  if (flags & FE_OVERFLOW)
    sink = huge * huge;
  if (flags & FE_UNDERFLOW)
    sink = tiny * tiny;
  (void)sink;
}

/// The flag that C asks for beside a NaN, an infinity or a zero. A function of
/// one operand passes it twice.
static int findFlag(double result, double x, double y, double lastExact) {
  if (isnan(result))
    return isunordered(x, y) ? 0 : FE_INVALID;
  if (!isfinite(x) || !isfinite(y))
    return 0;
  // Every pole and every exact zero lies at one of these.
  int isExact = islessequal(x, lastExact) || x == 0 || fabs(x) == 1;
  if (isinf(result))
    return isExact ? FE_DIVBYZERO : FE_OVERFLOW;
  return result == 0 && !isExact ? FE_UNDERFLOW : 0;
}

/// Sets errno and raises the flag.
void ulpineReport(double result, double x, double y, double lastExact,
                  double smallestNormal) {
  int flag = findFlag(result, x, y, lastExact);
  if (flag)
    errno = flag == FE_INVALID ? EDOM : ERANGE;
  // As in glibc, a subnormal sets no errno. hypot(x, 0) is exact.
  if (result != 0 && isless(fabs(result), smallestNormal) && x != 0 && y != 0)
    flag = FE_UNDERFLOW;
  raiseFlags(flag);
}

static double readLane(const void *lanes, int lane, int width) {
  return width == 32 ? ((const float *)lanes)[lane]
                     : ((const double *)lanes)[lane];
}

/// A vector call reports neither errno nor underflow.
void ulpineReportLanes(const void *results, const void *x, const void *y,
                       int count, int width, double lastExact) {
  int flags = 0;
  for (int lane = 0; lane < count; ++lane) {
    double result = readLane(results, lane, width);
    if (!isfinite(result))
      flags |= findFlag(result, readLane(x, lane, width),
                        readLane(y, lane, width), lastExact);
  }
  raiseFlags(flags);
}

/// Reports for the parts of f(z, w), by Annex G.
void ulpineReportComplex(double real, double imag, double zReal, double zImag,
                         double wReal, double wImag) {
  if (isunordered(real, imag) && !isunordered(zReal, zImag) &&
      !isunordered(wReal, wImag)) {
    errno = EDOM;
    raiseFlags(FE_INVALID);
  }
  if ((isinf(real) || isinf(imag)) && isfinite(zReal) && isfinite(zImag) &&
      isfinite(wReal) && isfinite(wImag)) {
    errno = ERANGE;
    raiseFlags(zReal == 0 && zImag == 0 ? FE_DIVBYZERO : FE_OVERFLOW);
  }
}

void ulpineStoreGammaSign(double x, int *sign) {
  int isMinus =
      signbit(x) && (x == 0 || (isless(floor(x), x) && fmod(floor(x), 2) != 0));
  *sign = isMinus ? -1 : 1;
}

void ulpineSetSigngam(double x) { ulpineStoreGammaSign(x, &librarySigngam); }

#pragma GCC visibility pop
