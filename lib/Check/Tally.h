//===- Tally.h - What a part of a sweep has found -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_TALLY_H
#define ULPINE_LIB_CHECK_TALLY_H

#include "ulpine/Judge/Judge.h"

namespace ulpine {

struct Tally {
  uint64_t chunks = 0;
  /// A sum of hashes, so the order of the inputs does not matter.
  uint64_t digest = 0;
  uint64_t faults = 0;
  std::string firstFault;
  double worstUlp = -1;
  Operands worstInput = {};

  void recordError(double ulps, Operands input);
  void merge(const Tally &later);

  /// A missing or damaged file gives an empty tally: the sweep starts again.
  static Tally load(const std::string &path);
  llvm::Error save(const std::string &path) const;
};

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_TALLY_H
