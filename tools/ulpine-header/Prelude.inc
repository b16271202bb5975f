R"c(/* ulpine/math.h: math functions under 1 ulp, with the same bits everywhere.
 * Generated from Ulpine's recipes. Do not edit.
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */

#ifndef ULPINE_MATH_H
#define ULPINE_MATH_H

#include <stdint.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) ||                 \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||            \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "ulpine/math.h carries rounding errors, infinities and signed zeros, which -ffast-math and its parts would remove; compile this file with -fno-fast-math"
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define ULPINE_ON_GPU 1
#endif

/* In CUDA and HIP, a host without FMA gets the device functions alone. */
#if defined(__CUDACC__) || defined(__CUDA__) || defined(__HIP__)
#if defined(__NVCC__) && (defined(__FMA__) || defined(__aarch64__))
#define ULPINE_FUNCTION static inline __host__ __device__
#elif defined(__NVCC__)
#define ULPINE_FUNCTION static inline __device__
#elif defined(__FMA__) || defined(__aarch64__) || defined(ULPINE_ON_GPU)
#define ULPINE_FUNCTION static inline __attribute__((host, device))
#else
#define ULPINE_FUNCTION static inline __attribute__((device))
#endif
#elif defined(__FMA__) || defined(__aarch64__)
#define ULPINE_FUNCTION static inline
#else
#error "ulpine/math.h needs fused multiply-add (FMA); compile with -march=x86-64-v3 or later"
#endif

#ifdef __NVCC__
#define ULPINE_MATH32(name) name##f
#define ULPINE_MATH64(name) name
#define ULPINE_COPY memcpy
#else
#define ULPINE_MATH32(name) __builtin_##name##f
#define ULPINE_MATH64(name) __builtin_##name
#define ULPINE_COPY __builtin_memcpy
#endif

#define ULPINE_HELPERS(width, real)                                            \
  ULPINE_FUNCTION uint##width##_t ulpine_detail_bits##width(real x) {          \
    uint##width##_t bits;                                                      \
    ULPINE_COPY(&bits, &x, sizeof bits);                                       \
    return bits;                                                               \
  }                                                                            \
  ULPINE_FUNCTION real ulpine_detail_real##width(uint##width##_t bits) {       \
    real x;                                                                    \
    ULPINE_COPY(&x, &bits, sizeof x);                                          \
    return x;                                                                  \
  }                                                                            \
  ULPINE_FUNCTION int ulpine_detail_equal##width(real a, real b) {             \
    return (a <= b) & (a >= b);                                                \
  }
ULPINE_HELPERS(32, float)
ULPINE_HELPERS(64, double)

/* The builtin would call libm to set errno. */
ULPINE_FUNCTION double ulpine_detail_sqrt64(double x) {
#if defined(ULPINE_ON_GPU) || defined(__NO_MATH_ERRNO__) || defined(__NVCC__)
  return ULPINE_MATH64(sqrt)(x);
#elif defined(__aarch64__)
  __asm__("fsqrt %d0, %d0" : "+w"(x));
  return x;
#else
  __asm__("vsqrtsd %0, %0, %0" : "+x"(x));
  return x;
#endif
}

/* Clang has no macro for some parts of -ffast-math, but can turn them off. */
#if defined(__clang__) && defined(__x86_64__) && !defined(ULPINE_ON_GPU)
#pragma float_control(precise, on, push)
#endif
)c"
