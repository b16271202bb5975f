//===- Tuner.cpp - Makes narrow recipes correctly rounded -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Tune/Tuner.h"

#include "ulpine/Judge/Sampler.h"
#include "ulpine/Notation/Interpreter.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"

#include <cmath>

// An f32 result that is a few ulps off rounds wrongly only where the exact
// value is near a tie. The tuner moves coefficients until few such inputs are
// left, and patches those.

using namespace ulpine;

namespace {
struct Case {
  uint64_t input;
  std::array<uint64_t, 2> expected;
  double distanceToTie;
};

class Search {
public:
  Search(const Function &function, const Format &format);

  /// Nothing, if it could not beat `costToBeat` operations.
  std::optional<Tuning> tuneAt(Tuning tuning, unsigned costToBeat) const;

private:
  /// The cases that `graph` gets wrong; it stops after `limit` + 1.
  std::vector<Case> findMisses(const Graph &graph, llvm::ArrayRef<Case> among,
                               size_t limit) const;
  std::vector<Nudge> searchNudges(Tuning tuning,
                                  std::vector<Case> misses) const;
  std::vector<Tuning::Patch> findPatches(const Graph &graph) const;

  const Function &function;
  const Format &format;
  std::vector<Case> cases; ///< The nearest to a tie first.
};
} // namespace

Search::Search(const Function &function, const Format &format)
    : function(function), format(format) {
  for (uint64_t input = 0; input <= lowBits(format.width); ++input) {
    if (function.isSymmetric() && (input & format.signBit()))
      continue;
    Case entry{input, {}, 1};
    for (unsigned result = 0; result < function.formula().numResults;
         ++result) {
      ExactValue exact(function, format, {input, 0}, result);
      entry.expected[result] = exact.nearest();
      entry.distanceToTie =
          std::min(entry.distanceToTie, exact.distanceToTie());
    }
    cases.push_back(entry);
  }
  llvm::sort(cases, [](const Case &a, const Case &b) {
    return std::tie(a.distanceToTie, a.input) <
           std::tie(b.distanceToTie, b.input);
  });
}

std::vector<Case> Search::findMisses(const Graph &graph,
                                     llvm::ArrayRef<Case> among,
                                     size_t limit) const {
  Interpreter interpreter(graph);
  std::vector<Case> misses;
  for (const Case &entry : among) {
    if (!std::ranges::equal(
            interpreter.run({&entry.input, 1}),
            std::span(entry.expected).first(graph.results.size()), {},
            [&](uint64_t bits) { return format.canonical(bits); }))
      misses.push_back(entry);
    if (misses.size() > limit)
      break;
  }
  return misses;
}

std::vector<Nudge> Search::searchNudges(Tuning tuning,
                                        std::vector<Case> misses) const {
  constexpr int kTrials = 4000;
  constexpr size_t kNearTies = 160;
  std::vector<Nudge> best = findCoefficients(function, format, tuning),
                     current = best;
  size_t fewest = misses.size(), currentMisses = fewest;
  // Trials run on the known misses and the near ties. A record is then tried on
  // every input, and what it gets wrong is watched from then on.
  std::vector<Case> watched;
  auto watch = [&](llvm::ArrayRef<Case> more) {
    for (const Case &entry : more)
      if (llvm::none_of(watched,
                        [&](const Case &c) { return c.input == entry.input; }))
        watched.push_back(entry);
  };
  watch(misses);
  watch(llvm::ArrayRef(cases).take_front(kNearTies));

  Random random(0);
  for (int trial = 0; trial < kTrials && fewest != 0 && !best.empty();
       ++trial) {
    std::vector<Nudge> candidate = current;
    for (int moves = random.between(1, 2); moves > 0; --moves) {
      int reach = 1 << random.between(0, 12);
      int &moved = candidate[random.below(candidate.size())].ulps;
      moved += random.between(-reach, reach);
    }
    tuning.nudges = candidate;
    Graph changed = traceNarrowRecipe(function, format, tuning);
    size_t count = findMisses(changed, watched, currentMisses).size();
    if (count < fewest) {
      misses = findMisses(changed, cases, fewest + 8);
      watch(misses);
      count = misses.size();
    }
    if (count > currentMisses) {
      // A walk on the level can drift to where unwatched inputs fail.
      if (trial % 64 == 0)
        std::tie(current, currentMisses) = std::tuple(best, fewest);
      continue;
    }
    std::tie(current, currentMisses) = std::tuple(candidate, count);
    if (count < fewest)
      std::tie(best, fewest) = std::tuple(candidate, count);
  }
  llvm::erase_if(best, [](Nudge nudge) { return nudge.ulps == 0; });
  return best;
}

std::vector<Tuning::Patch> Search::findPatches(const Graph &graph) const {
  auto asSingle = [&](uint64_t bits) {
    return uint32_t(kF32.encode(format.decode(bits)));
  };
  Interpreter interpreter(graph);
  std::vector<Tuning::Patch> patches;
  for (const Case &miss : findMisses(graph, cases, cases.size()))
    for (auto [result, bits] :
         llvm::enumerate(interpreter.run({&miss.input, 1})))
      if (format.canonical(bits) != miss.expected[result])
        patches.push_back({unsigned(result), asSingle(miss.input),
                           asSingle(miss.expected[result])});
  return patches;
}

std::optional<Tuning> Search::tuneAt(Tuning tuning, unsigned costToBeat) const {
  constexpr size_t kHopeless = 80;

  Graph graph = traceNarrowRecipe(function, format, tuning);
  if (graph.countOperations() >= costToBeat)
    return std::nullopt;
  std::vector<Case> misses = findMisses(graph, cases, kHopeless);
  if (misses.size() > kHopeless)
    return std::nullopt;
  tuning.nudges = searchNudges(tuning, misses);
  tuning.patches = findPatches(traceNarrowRecipe(function, format, tuning));
  return tuning;
}

Tuning ulpine::tune(const Function &function, const Format &format) {
  Search search(function, format);
  Tuning best;
  unsigned lowestCost = ~0U;
  auto consider = [&](const Tuning &start) {
    std::optional<Tuning> tuning = search.tuneAt(start, lowestCost);
    if (!tuning)
      return;
    unsigned cost =
        traceNarrowRecipe(function, format, *tuning).countOperations();
    if (cost < lowestCost)
      std::tie(best, lowestCost) = std::tuple(*tuning, cost);
  };
  // A bias helps where the f32 result lands on a tie whatever the coefficients.
  for (int bias : {0, -1, 1})
    for (bool keepsLowWords : {false, true})
      for (Grade grade : {Grade::Coarse, Grade::Single})
        consider({grade, keepsLowWords, bias});
  return best;
}

static std::string printRow(const Function &function, const Format &format) {
  Tuning tuning = tune(function, format);
  if (tuning.grade == Grade::Coarse && !tuning.keepsLowWords &&
      tuning.bias == 0 && tuning.nudges.empty() && tuning.patches.empty())
    return "";
  std::string row;
  llvm::raw_string_ostream os(row);
  os << llvm::formatv("{{\"{0}\", \"{1}\", {{{2}, {3}, {4},\n  {{",
                      function.name, format.name,
                      tuning.grade == Grade::Coarse ? "Coarse" : "Single",
                      tuning.keepsLowWords, tuning.bias);
  llvm::interleave(
      tuning.nudges, os,
      [&](Nudge nudge) {
        os << llvm::formatv("{{\"{0}\", {1}, {2}}", nudge.table, nudge.index,
                            nudge.ulps);
      },
      ",\n   ");
  os << "},\n  {";
  llvm::interleave(
      tuning.patches, os,
      [&](Tuning::Patch patch) {
        os << llvm::formatv("{{{0}, {1:x8}, {2:x8}}", patch.result, patch.input,
                            patch.output);
      },
      ",\n   ");
  os << "}}},\n";
  return row;
}

void ulpine::printAllTunings(llvm::raw_ostream &os) {
  std::vector<std::pair<const Function *, const Format *>> jobs;
  for (const Format *format : allFormats())
    for (const Function &function : allFunctions())
      if (function.isCertified() &&
          promisedRounding(function, *format) == Rounding::Correct)
        jobs.emplace_back(&function, format);
  std::vector<std::string> rows(jobs.size());
  llvm::parallelFor(0, jobs.size(), [&](size_t i) {
    rows[i] = printRow(*jobs[i].first, *jobs[i].second);
  });
  os << "// Written by scripts/generate with ulpine-tune. Do not edit.\n"
        "// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception\n"
        "// Recipes that need no tuning have no row.\n";
  for (const std::string &row : rows)
    os << row;
}
