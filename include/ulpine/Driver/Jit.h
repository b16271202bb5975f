//===- Jit.h - Runs compiled code in this process -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DRIVER_JIT_H
#define ULPINE_DRIVER_JIT_H

#include "ulpine/Driver/Backend.h"

#include "llvm/ADT/StringMap.h"

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace ulpine {

/// A module's machine code, which lives as long as any copy of this.
class Jit {
public:
  /// Optimises and loads `module`. The backend's target must run on this host.
  /// Undefined symbols come from `symbols`, then from the process.
  static llvm::Expected<Jit> load(llvm::Module &module, const Backend &backend,
                                  const llvm::StringMap<void *> &symbols = {});

  llvm::Expected<void *> lookup(llvm::StringRef name) const;

private:
  std::shared_ptr<llvm::orc::LLJIT> engine;
};

} // namespace ulpine

#endif // ULPINE_DRIVER_JIT_H
