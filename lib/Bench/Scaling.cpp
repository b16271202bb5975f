//===- Scaling.cpp - How the pass's cost grows with its input -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Bench/Scaling.h"

#include "ulpine/Catalog/Function.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

using namespace llvm;

/// One function, in which each one-operand op feeds the next.
static void printChain(unsigned length, raw_ostream &os) {
  std::vector<StringRef> names;
  for (const ulpine::Function &function : ulpine::allFunctions())
    if (function.isCertified() && function.numOperands() == 1 &&
        function.formula().numResults == 1)
      names.push_back(function.opName);
  os << "func.func @chain(%0: f32) -> f32 {\n";
  for (unsigned i = 0; i < length; ++i)
    os << formatv("  %{0} = {1} %{2} : f32\n", i + 1, names[i % names.size()],
                  i);
  os << formatv("  return %{0} : f32\n}\n", length);
}

static Expected<sys::ProcessStatistics> expandChain(StringRef ulpineOpt,
                                                    unsigned length) {
  SmallString<128> path;
  if (std::error_code code =
          sys::fs::createTemporaryFile("ulpine", "mlir", path))
    return errorCodeToError(code);
  FileRemover remover(path);
  if (Error error = writeToOutput(path, [&](raw_ostream &os) {
        printChain(length, os);
        return Error::success();
      }))
    return error;
  std::optional<sys::ProcessStatistics> statistics;
  int status = sys::ExecuteAndWait(
      ulpineOpt,
      {ulpineOpt, "--ulpine-expand=target=gfx942", path, "-o", "/dev/null"},
      std::nullopt, {}, 0, 0, nullptr, nullptr, &statistics);
  if (status != 0 || !statistics)
    return createStringError("'" + ulpineOpt + "' failed");
  return *statistics;
}

Error ulpine::runScalingBench(StringRef ulpineOpt, raw_ostream &os) {
  os << formatv("{0,-10}{1,14}{2,14}\n", "ops", "CPU seconds", "peak MiB");
  std::vector<std::pair<double, double>> costs;
  for (unsigned length : {10000, 100000}) {
    Expected<sys::ProcessStatistics> run = expandChain(ulpineOpt, length);
    if (!run)
      return run.takeError();
    costs.emplace_back(std::chrono::duration<double>(run->TotalTime).count(),
                       double(run->PeakMemory) / 1024);
    os << formatv("{0,-10}{1,14:f2}{2,14:f0}\n", length, costs.back().first,
                  costs.back().second);
  }
  os << formatv("{0,-10}{1,14:f1}{2,14:f1}\n", "ratio",
                costs[1].first / costs[0].first,
                costs[1].second / costs[0].second);
  return Error::success();
}
