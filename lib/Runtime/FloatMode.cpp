//===- FloatMode.cpp - Shields code from its caller's mode ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Runtime/FloatMode.h"

using namespace ulpine;

#ifdef __x86_64__
#include <xmmintrin.h>

// `fesetenv` would also load the x87's state, which is slow and not used.
DefaultFloatMode::DefaultFloatMode() : saved(_mm_getcsr()) {
  unsigned usual = _MM_MASK_MASK | (saved & _MM_EXCEPT_MASK);
  if (saved != usual)
    _mm_setcsr(usual);
}
DefaultFloatMode::~DefaultFloatMode() { _mm_setcsr(saved); }
#else
DefaultFloatMode::DefaultFloatMode() {
  std::fegetenv(&saved);
  std::fesetenv(FE_DFL_ENV);
}
DefaultFloatMode::~DefaultFloatMode() { std::fesetenv(&saved); }
#endif
