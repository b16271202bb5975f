//===- FloatMode.h - Shields code from its caller's mode ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_RUNTIME_FLOATMODE_H
#define ULPINE_RUNTIME_FLOATMODE_H

#include <cfenv>

namespace ulpine {

/// While this lives, the thread rounds to nearest, keeps subnormals and traps
/// on nothing. Then the caller has its own mode and exception flags back.
class DefaultFloatMode {
public:
  DefaultFloatMode();
  ~DefaultFloatMode();
  DefaultFloatMode(const DefaultFloatMode &) = delete;
  DefaultFloatMode &operator=(const DefaultFloatMode &) = delete;

private:
#ifdef __x86_64__
  unsigned saved;
#else
  std::fenv_t saved;
#endif
};

} // namespace ulpine

#endif // ULPINE_RUNTIME_FLOATMODE_H
