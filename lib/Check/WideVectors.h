//===- WideVectors.h - Runs a loop on the host's widest vectors -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_WIDEVECTORS_H
#define ULPINE_LIB_CHECK_WIDEVECTORS_H

#define ULPINE_INLINE __attribute__((always_inline))

namespace ulpine {

#ifdef __x86_64__
template <auto Loop, typename... Args>
[[gnu::target("avx512dq,avx512vl,avx512bw,tune=znver4")]] void
runOnAvx512(Args &...args) {
  Loop(args...);
}

template <auto Loop, typename... Args>
[[gnu::target("avx2,fma")]] void runOnAvx2(Args &...args) {
  Loop(args...);
}
#endif

/// `Loop` must be `ULPINE_INLINE`.
template <auto Loop, typename... Args> void runWide(Args &&...args) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512dq"))
    return runOnAvx512<Loop>(args...);
  if (__builtin_cpu_supports("avx2"))
    return runOnAvx2<Loop>(args...);
#endif
  Loop(args...);
}

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_WIDEVECTORS_H
