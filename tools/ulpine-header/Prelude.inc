R"c(/* ulpine/math.h: math functions under 1 ulp, with the same bits everywhere.
 * Those named ulpine_fast_ are within 4 ulp. On GPUs they use the hardware's
 * estimates, unless ULPINE_REPRODUCIBLE is defined.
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

#if defined(ULPINE_REPRODUCIBLE)
#elif !defined(ULPINE_ON_GPU)
#define ULPINE_CPU_ONLY 1
#elif defined(__AMDGCN__)
#define ULPINE_AMD_ESTIMATES 1
#elif defined(__CUDA_ARCH__)
#define ULPINE_NVIDIA_ESTIMATES 1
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
#if defined(ULPINE_ON_GPU) || defined(__NO_MATH_ERRNO__) || defined(__NVCC__)
#define ULPINE_ROOT(width, arm, x86) return ULPINE_MATH##width(sqrt)(x)
#elif defined(__aarch64__)
#define ULPINE_ROOT(width, arm, x86) __asm__(arm : "+w"(x)); return x
#else
#define ULPINE_ROOT(width, arm, x86) __asm__(x86 : "+x"(x)); return x
#endif
ULPINE_FUNCTION double ulpine_detail_sqrt64(double x) {
  ULPINE_ROOT(64, "fsqrt %d0, %d0", "vsqrtsd %0, %0, %0");
}
ULPINE_FUNCTION float ulpine_detail_sqrt32(float x) {
#if defined(__CUDA_ARCH__)
  /* Clang's builtin is an approximation here. */
  __asm__("sqrt.rn.f32 %0, %0;" : "+f"(x));
  return x;
#else
  ULPINE_ROOT(32, "fsqrt %s0, %s0", "vsqrtss %0, %0, %0");
#endif
}

#if defined(ULPINE_AMD_ESTIMATES)
#define ULPINE_ESTIMATE(name, amd, nvidia)                                     \
  ULPINE_FUNCTION float ulpine_detail_##name##_estimate(float x) {             \
    return __builtin_amdgcn_##amd(x);                                          \
  }
#elif defined(ULPINE_NVIDIA_ESTIMATES)
#define ULPINE_ESTIMATE(name, amd, nvidia)                                     \
  ULPINE_FUNCTION float ulpine_detail_##name##_estimate(float x) {             \
    __asm__(nvidia ".f32 %0, %0;" : "+f"(x));                                  \
    return x;                                                                  \
  }
ULPINE_ESTIMATE(full_exp2, none, "ex2.approx")
#endif
#ifdef ULPINE_ESTIMATE
ULPINE_ESTIMATE(exp2, exp2f, "ex2.approx.ftz")
ULPINE_ESTIMATE(log2, logf, "lg2.approx.ftz")
ULPINE_ESTIMATE(rcp, rcpf, "rcp.approx.ftz")
ULPINE_ESTIMATE(rsqrt, rsqf, "rsqrt.approx.ftz")
ULPINE_ESTIMATE(sqrt, sqrtf, "sqrt.approx.ftz")
#endif

/* Clang has no macro for some parts of -ffast-math, but can turn them off. */
#if defined(__clang__) && defined(__x86_64__) && !defined(ULPINE_ON_GPU)
#pragma float_control(precise, on, push)
#endif
)c"
