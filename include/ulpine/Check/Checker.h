//===- Checker.h - Measures the error of compiled code --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CHECK_CHECKER_H
#define ULPINE_CHECK_CHECKER_H

#include "ulpine/Catalog/Certificate.h"
#include "ulpine/Driver/ArrayLoop.h"

namespace ulpine {

struct CheckOptions {
  /// Draws about this many inputs in place of the full sweep.
  std::optional<uint64_t> samples;
  /// Progress is saved in this folder, and an interrupted sweep goes on from
  /// it.
  std::string resumeFolder;
  /// Called with the fraction that is done.
  std::function<void(double)> showProgress;
  /// `checkLoop` hands over every NaN as a quiet one. A library may rightly
  /// return NaN for pow(1, y) where y signals; the contract wants 1.
  bool quietsNaNs = false;
};

struct CheckReport {
  Certificate certificate;
  uint64_t faults = 0;
  std::string firstFault;
};

struct CheckedGraph {
  Variant variant; ///< It sets the bound, and the inputs that are waived.
  Graph graph;
};

/// Compiles each graph for this host, runs all in one sweep on every core, and
/// holds each result to the contract. A graph runs both with branches, and
/// without them and with its preconditions tested; the two must agree. One that
/// may meet flushing runs with and without it, and one with estimates runs as
/// its envelope.
llvm::Expected<std::vector<CheckReport>>
checkGraphs(const Function &function, const Format &format,
            llvm::ArrayRef<CheckedGraph> graphs,
            const CheckOptions &options = {});

llvm::Expected<CheckReport> checkGraph(const Function &function,
                                       const Format &format, const Graph &graph,
                                       const CheckOptions &options = {},
                                       const Variant &variant = {});

/// The same for anyone's implementation. It cannot resume.
CheckReport checkLoop(const Function &function, const Format &format,
                      const ArrayLoop &loop, CheckOptions options = {});

} // namespace ulpine

#endif // ULPINE_CHECK_CHECKER_H
