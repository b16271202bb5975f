//===- Lineup.cpp - The compiled code that one sweep tests ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Check/Lineup.h"
#include "LazyLoop.h"
#include "ulpine/Check/Envelope.h"
#include "llvm/ADT/STLExtras.h"

#include <cfenv>
#include <map>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

using namespace ulpine;

void Trial::run(llvm::ArrayRef<void *> arrays, size_t count) const {
  if (!flushesInHardware) {
    loop(arrays, count);
    return;
  }
#ifdef __x86_64__
  // fegetenv would also save the x87 unit, which takes as long as a batch.
  constexpr unsigned kFlushToZero = 1 << 15, kDenormalsAreZero = 1 << 6;
  unsigned usual = _mm_getcsr();
  _mm_setcsr(usual | kFlushToZero | kDenormalsAreZero);
  loop(arrays, count);
  _mm_setcsr(usual);
#else
  constexpr unsigned kFlushToZero = 1 << 24;
  fenv_t usual;
  fegetenv(&usual);
  fenv_t flushing = usual;
  flushing.__fpcr |= kFlushToZero;
  fesetenv(&flushing);
  loop(arrays, count);
  fesetenv(&usual);
#endif
}

namespace {
/// Compiles each distinct trial once.
class TrialCompiler {
public:
  TrialCompiler(Lineup &lineup, Target host)
      : lineup(lineup), host(std::move(host)) {}

  llvm::Error addSubject(const CheckedGraph &checked);

private:
  enum class Form : uint8_t { Branching, Straight, TestsPreconditions };

  llvm::Expected<unsigned> addTrial(const Graph &graph, Form form, bool flushes,
                                    bool isFirst);

  Lineup &lineup;
  Target host;
  /// By the code's fingerprint, and whether it is lazy.
  std::map<std::pair<uint64_t, bool>, ArrayLoop> loops;
  /// By the code's fingerprint, and whether the hardware flushes.
  std::map<std::pair<uint64_t, bool>, unsigned> known;
};
} // namespace

llvm::Expected<unsigned> TrialCompiler::addTrial(const Graph &graph, Form form,
                                                 bool flushes, bool isFirst) {
  constexpr unsigned kLanes = 32;
  LegalizeOptions options{host, form == Form::Branching,
                          form == Form::TestsPreconditions};
  uint64_t code = legalize(graph, options).fingerprint();
  auto [entry, isNew] =
      known.try_emplace({code, flushes}, lineup.trials.size());
  if (!isNew)
    return entry->second;
  // A subject's first trial is the emitter's code as it stands.
  bool isLazy = lineup.runsInOrder && !isFirst;
  auto [loop, isMissing] = loops.try_emplace({code, isLazy});
  if (isMissing)
    if (llvm::Error error =
            (isLazy ? compileLazyLoop(graph, options, kLanes)
                    : ArrayLoop::compile(graph, options, kLanes))
                .moveInto(loop->second))
      return error;
  lineup.trials.push_back(
      {loop->second, unsigned(graph.results.size()), flushes});
  return entry->second;
}

llvm::Error TrialCompiler::addSubject(const CheckedGraph &checked) {
  const auto &[variant, recipe] = checked;
  bool isEnvelope = recipe.uses(Op::Estimate);
  if (isEnvelope && variant.isReproducible())
    return llvm::createStringError("a reproducible recipe uses an estimate");
  Rounding rounding =
      promisedRounding(lineup.function, lineup.format, variant.terms.goal);
  Graph graph = isEnvelope ? traceEnvelope(recipe, variant.terms.estimates,
                                           rounding == Rounding::Correct)
                           : recipe;

  Subject subject{variant, rounding, {}, std::nullopt, isEnvelope};
  std::vector<std::pair<Form, bool>> runs = {
      {isEnvelope ? Form::TestsPreconditions : Form::Branching, false}};
  // Any library in a process can make its CPU flush. A GPU's code sets the
  // mode.
  if (variant.assumes.flushes || variant.isReproducible())
    runs.emplace_back(Form::Straight, true);
  if (runs.size() > 1 && !isEnvelope)
    runs.emplace_back(Form::Branching, true);
  for (auto [form, flushes] : runs)
    if (llvm::Error error = addTrial(graph, form, flushes, /*isFirst=*/!flushes)
                                .moveInto(subject.trials.emplace_back()))
      return error;
  if (!isEnvelope)
    if (llvm::Error error = addTrial(graph, Form::TestsPreconditions,
                                     /*flushes=*/false, /*isFirst=*/false)
                                .moveInto(subject.twin))
      return error;
  lineup.subjects.push_back(std::move(subject));
  return llvm::Error::success();
}

llvm::Expected<Lineup> Lineup::compile(const Function &function,
                                       const Format &format,
                                       llvm::ArrayRef<CheckedGraph> graphs,
                                       bool runsInOrder) {
  llvm::Expected<Target> host = Target::parse("native");
  if (!host)
    return host.takeError();
  Lineup lineup{function, format, graphs.front().graph.inputs, {}, {}};
  lineup.runsInOrder = runsInOrder;
  TrialCompiler compiler(lineup, *host);
  for (const CheckedGraph &checked : graphs)
    if (llvm::Error error = compiler.addSubject(checked))
      return error;
  return lineup;
}
