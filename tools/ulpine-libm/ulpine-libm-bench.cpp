//===- ulpine-libm-bench.cpp - Times libulpine-libm beside glibc ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/Function.h"
#include "ulpine/Vendor/Routines.h"

#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <cmath>
#include <dlfcn.h>
#include <random>

using namespace ulpine;

static constexpr size_t kCount = 4096;
static constexpr int kRounds = 60;

template <typename Real> struct Arrays {
  alignas(32) std::array<Real, kCount> x, y, out;
};

/// A function of one operand ignores the second register.
template <typename Step, typename Real>
[[gnu::target("avx2"), gnu::noinline]] static double
timeOnce(void *symbol, Arrays<Real> &arrays) {
  auto *function = reinterpret_cast<Step (*)(Step, Step)>(symbol);
  auto *x = reinterpret_cast<Step *>(arrays.x.data());
  auto *y = reinterpret_cast<Step *>(arrays.y.data());
  auto *out = reinterpret_cast<Step *>(arrays.out.data());
  auto start = std::chrono::steady_clock::now();
  for (size_t i = 0; i < sizeof arrays.x / sizeof(Step); ++i)
    out[i] = function(x[i], y[i]);
  return std::chrono::duration<double, std::nano>(
             std::chrono::steady_clock::now() - start)
             .count() /
         kCount;
}

/// Ours and glibc's best nanoseconds for an element. They take turns.
template <typename Step, typename Real>
static std::optional<std::pair<double, double>>
compare(Interval range, const std::string &symbol, void *ours, void *glibcs) {
  ours = dlsym(ours, symbol.c_str());
  glibcs = dlsym(glibcs, symbol.c_str());
  if (!ours || !glibcs)
    return std::nullopt;
  static Arrays<Real> arrays;
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  for (size_t i = 0; i < kCount; ++i) {
    arrays.x[i] = std::uniform_real_distribution(range.low, range.high)(random);
    arrays.y[i] = std::uniform_real_distribution(-4.0, 4.0)(random);
  }
  std::pair best(HUGE_VAL, HUGE_VAL);
  for (int round = 0; round < kRounds; ++round) {
    best.first = std::min(best.first, timeOnce<Step>(ours, arrays));
    best.second = std::min(best.second, timeOnce<Step>(glibcs, arrays));
  }
  return best;
}

/// Returns the speed-up.
static double printCells(std::optional<std::pair<double, double>> times) {
  auto [own, rival] = times.value_or(std::pair(NAN, NAN));
  llvm::outs() << llvm::formatv(" | {0:F2} | {1:F2}", own, rival / own);
  return rival / own;
}

using Floats [[gnu::vector_size(32)]] = float;
using Doubles [[gnu::vector_size(32)]] = double;

int main(int argc, char **argv) {
  void *ours = argc == 2 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  void *libm = dlopen("libm.so.6", RTLD_NOW);
  void *libmvec = dlopen("libmvec.so.1", RTLD_NOW);
  if (!ours || !libm || !libmvec) {
    llvm::errs() << "usage: ulpine-libm-bench LIBULPINE-LIBM.SO, with glibc\n";
    return 1;
  }
  llvm::outs()
      << "| function | f32 | over libm | f64 | over libm | f32, AVX2 | "
         "over libmvec | f64, AVX2 | over libmvec |\n"
         "| --- | --- | --- | --- | --- | --- | --- | --- | --- |\n";
  auto compareForms = [&](const std::string &name, size_t numOperands,
                          Interval range) {
    std::string tail = std::string(numOperands, 'v') + '_' + name;
    return std::array{
        compare<float, float>(range, name + 'f', ours, libm),
        compare<double, double>(range, name, ours, libm),
        compare<Floats, float>(range, "_ZGVdN8" + tail + 'f', ours, libmvec),
        compare<Doubles, double>(range, "_ZGVdN4" + tail, ours, libmvec)};
  };
  std::array<double, 4> logSums = {};
  unsigned rows = 0;
  for (const Function &function : allFunctions()) {
    std::vector operands(function.numOperands(), LaneType::F64);
    const Routine *routine =
        findLowering(Library::Libm, function.opName, operands, false);
    if (!routine || !function.isCertified() || routine->results.size() != 1)
      continue;
    const std::string &name = routine->symbol;
    std::array times =
        compareForms(name, operands.size(), function.shape().everyday);
    if (llvm::is_contained(times, std::nullopt))
      continue;
    llvm::outs() << "| " << name;
    for (auto [time, logSum] : llvm::zip_equal(times, logSums))
      logSum += std::log(printCells(time));
    llvm::outs() << " |\n";
    ++rows;
  }
  llvm::outs() << "| geometric mean";
  for (double logSum : logSums)
    llvm::outs() << llvm::formatv(" | | {0:F2}", std::exp(logSum / rows));
  llvm::outs() << " |\n";
  // These take a rare path. The first underflows, and the second is invalid.
  for (auto [name, range] : {std::pair("exp", Interval{-2000, -1000}),
                             std::pair("log", Interval{-2, -1})}) {
    llvm::outs() << llvm::formatv("| {0}, from {1:F0} to {2:F0}", name,
                                  range.low, range.high);
    for (auto time : compareForms(name, 1, range))
      printCells(time);
    llvm::outs() << " |\n";
  }
  return 0;
}
