//===- Lineup.h - The compiled code that one sweep tests ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_LINEUP_H
#define ULPINE_LIB_CHECK_LINEUP_H

#include "ulpine/Check/Checker.h"
#include "ulpine/Check/Judge.h"

namespace ulpine {

class DeviceLoop;

/// One way to run a recipe. Recipes that compile alike share it.
struct Trial {
  ArrayLoop loop;
  /// Output i is a value of the function's result i modulo their number.
  unsigned numOutputs;
  bool flushesInHardware = false;

  void run(llvm::ArrayRef<void *> arrays, size_t count) const;
};

/// A recipe under test, or anyone's implementation.
struct Subject {
  Variant variant;
  Rounding rounding;
  /// Each is held to the bound. The first enters the digest.
  std::vector<unsigned> trials;
  /// Without branches, and with preconditions tested. It must give the bits of
  /// the first trial.
  std::optional<unsigned> twin;
  /// It has no results of its own, so no digest.
  bool isEnvelope = false;
};

struct Lineup {
  const Function &function;
  const Format &format;
  std::vector<Type> inputs;
  std::vector<Trial> trials;
  std::vector<Subject> subjects;
  /// If set, it runs in place of the one trial's loop.
  DeviceLoop *onDevice = nullptr;
  bool quietsNaNs = false;

  static llvm::Expected<Lineup> compile(const Function &function,
                                        const Format &format,
                                        llvm::ArrayRef<CheckedGraph> graphs);
};

llvm::Expected<std::vector<CheckReport>>
runSweep(const Lineup &lineup, llvm::ArrayRef<CheckedGraph> graphs,
         const CheckOptions &options);

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_LINEUP_H
