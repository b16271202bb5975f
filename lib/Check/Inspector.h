//===- Inspector.h - Runs a batch of inputs and judges the results --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_INSPECTOR_H
#define ULPINE_LIB_CHECK_INSPECTOR_H

#include "Tally.h"
#include "ulpine/Check/Column.h"
#include "ulpine/Driver/ArrayLoop.h"

namespace ulpine {

inline constexpr size_t kBatchSize = 2048;

/// The code under test.
struct Subject {
  const Function &function;
  const Format &format;
  LoopSignature signature;
  ArrayLoop branching;
  /// No branches, and preconditions tested. Only a recipe has this form.
  std::optional<ArrayLoop> straight;
};

/// One thread's view of a sweep.
class Inspector {
public:
  explicit Inspector(const Subject &subject);

  /// Takes `kBatchSize` inputs. Those that a search chose stay out of the
  /// digest, since they depend on the host's libm.
  void inspect(llvm::ArrayRef<Operands> batch, bool entersDigest = true);
  Operands getWorstInput() const { return suspect.input; }
  Tally finish();

private:
  void run(const ArrayLoop &loop, std::vector<std::vector<uint64_t>> &results);
  template <typename Wide, typename Decode>
  void screen(llvm::ArrayRef<Operands> batch, unsigned result, Decode decode);
  void checkTinyArguments(llvm::ArrayRef<Operands> batch);
  void judge(Operands input, unsigned result, uint64_t bits);
  void recordFault(Operands input, uint64_t bits, const llvm::Twine &problem);

  const Subject &subject;
  std::vector<Column> columns;
  std::vector<std::vector<uint64_t>> results, twinResults;
  Tally tally;
  /// The input with the largest screened error, which MPFR measures last.
  struct {
    Operands input = {};
    unsigned result = 0;
    uint64_t bits = 0;
    double ulps = -1;
  } suspect;
};

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_INSPECTOR_H
