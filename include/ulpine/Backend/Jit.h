//===- Jit.h - Runs compiled code in this process -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BACKEND_JIT_H
#define ULPINE_BACKEND_JIT_H

#include "ulpine/Backend/Backend.h"

#include "llvm/ADT/StringMap.h"

namespace llvm {
class Function;
namespace orc {
class LLJIT;
} // namespace orc
} // namespace llvm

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

/// Adds `void name(void *const *arguments)`, which calls `callee` as a GPU's
/// driver would: each of `arguments` points at the value of one parameter.
void addPackedCall(llvm::Function &callee, llvm::StringRef name);

} // namespace ulpine

#endif // ULPINE_BACKEND_JIT_H
