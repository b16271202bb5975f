//===- Checker.cpp - Measures the error of compiled code ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Check/Checker.h"

#include "Inspector.h"
#include "ulpine/Catalog/Recipe.h"
#include "ulpine/Check/Sampler.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"

#include <bit>
#include <cmath>

using namespace ulpine;

namespace {
/// The inputs of a check, cut into chunks that threads take one at a time.
class Sweep {
public:
  Sweep(const Subject &subject, const Graph &graph,
        std::optional<uint64_t> samples);

  uint64_t countChunks() const { return llvm::divideCeil(size, chunkSize); }
  Tally runChunk(uint64_t chunk) const;
  Certificate certify(const Tally &tally) const;

  uint64_t size = 0;

private:
  void enumerate(uint64_t first, llvm::MutableArrayRef<Operands> batch) const;
  void sample(uint64_t first, llvm::MutableArrayRef<Operands> batch,
              Random &random) const;
  void climb(Inspector &inspector, Random &random) const;

  const Subject &subject;
  std::unique_ptr<Sampler> sampler;
  uint64_t chunkSize;
};
} // namespace

static uint64_t fullSampleSize(const Format &format) {
  if (format.width == 8)
    return uint64_t(1) << 17;
  return uint64_t(1) << (format.width == 32 ? 30 : 27);
}

Sweep::Sweep(const Subject &subject, const Graph &graph,
             std::optional<uint64_t> samples)
    : subject(subject) {
  unsigned bits = 0;
  for (Type type : graph.inputs)
    bits += bitWidth(type);
  if (bits <= 32 && (!samples || *samples >= uint64_t(1) << bits)) {
    size = uint64_t(1) << bits;
  } else {
    sampler =
        std::make_unique<Sampler>(subject.function, subject.format, graph);
    size = sampler->getSpecials().size() +
           samples.value_or(fullSampleSize(subject.format));
  }
  chunkSize =
      std::clamp<uint64_t>(std::bit_floor(size / 16), kBatchSize, 1 << 20);
}

void Sweep::enumerate(uint64_t first,
                      llvm::MutableArrayRef<Operands> batch) const {
  // x and -x are neighbours, so that a symmetric function's screen runs once.
  unsigned width = subject.format.width;
  uint64_t top = uint64_t(1) << (width - 1), last = size - 2;
  for (size_t i = 0; i < batch.size(); i += 2) {
    uint64_t index = std::min(first + i, last);
    uint64_t x = (index >> 1) & (top - 1), y = index >> width;
    batch[i] = {x, y};
    batch[i + 1] = {x | top, y};
  }
}

void Sweep::sample(uint64_t first, llvm::MutableArrayRef<Operands> batch,
                   Random &random) const {
  llvm::ArrayRef<Operands> specials = sampler->getSpecials();
  for (auto [i, input] : llvm::enumerate(batch))
    input = first + i < specials.size() ? specials[first + i]
                                        : sampler->draw(random);
}

/// Errors are noise under a smooth envelope, so look ever closer to the worst.
void Sweep::climb(Inspector &inspector, Random &random) const {
  constexpr int kRounds = 12;
  std::vector<Operands> batch(kBatchSize);
  for (int round = 0; round < kRounds; ++round) {
    int radius =
        int(subject.format.digits - 2) * (2 * kRounds - round) / (2 * kRounds);
    for (Operands &input : batch)
      input = sampler->drawNear(inspector.getWorstInput(), radius, random);
    inspector.inspect(batch, /*entersDigest=*/false);
  }
}

Tally Sweep::runChunk(uint64_t chunk) const {
  Inspector inspector(subject);
  Random random(chunk);
  std::vector<Operands> batch(kBatchSize);
  uint64_t end = std::min(size, (chunk + 1) * chunkSize);
  for (uint64_t first = chunk * chunkSize; first < end; first += kBatchSize) {
    if (sampler)
      sample(first, batch, random);
    else
      enumerate(first, batch);
    inspector.inspect(batch);
  }
  if (sampler && !subject.format.isNarrow() && chunkSize >= 32 * kBatchSize)
    climb(inspector, random);
  return inspector.finish();
}

Certificate Sweep::certify(const Tally &tally) const {
  const Function &function = subject.function;
  const Format &format = subject.format;
  Certificate certificate;
  certificate.function = function.name;
  certificate.type = format.name;
  certificate.rounding = promisedRounding(function, format) == Rounding::Correct
                             ? "correct"
                             : "faithful";
  certificate.method = sampler ? "sampled" : "exhaustive";
  certificate.aim = sampler ? sampler->describeAim() : "";
  certificate.inputs = sampler ? tally.inputs : size;
  certificate.worstUlp = std::ceil(tally.worstUlp * 1e4) / 1e4;
  certificate.worstInput = printOperands(function, format, tally.worstInput);
  certificate.digest = formatHash(tally.digest);
  return certificate;
}

static llvm::Expected<Subject> compileSubject(const Function &function,
                                              const Format &format,
                                              const Graph &graph) {
  llvm::Expected<Target> host = Target::parse("native");
  if (!host)
    return host.takeError();
  constexpr unsigned kLanes = 8;
  llvm::Expected<ArrayLoop> branching =
      ArrayLoop::compile(graph, {*host}, kLanes);
  if (!branching)
    return branching.takeError();
  llvm::Expected<ArrayLoop> straight = ArrayLoop::compile(
      graph, {*host, /*allowsBranches=*/false, /*checksPreconditions=*/true},
      kLanes);
  if (!straight)
    return straight.takeError();
  return Subject{function, format, LoopSignature::of(graph), *branching,
                 *straight};
}

static llvm::Expected<CheckReport> runSweep(const Subject &subject,
                                            const Graph &graph,
                                            const CheckOptions &options) {
  Sweep sweep(subject, graph, options.samples);
  std::string fingerprint = formatHash(graph.fingerprint());

  std::string savedPath;
  Tally total;
  if (!options.resumeFolder.empty()) {
    if (std::error_code code =
            llvm::sys::fs::create_directories(options.resumeFolder))
      return llvm::createFileError(options.resumeFolder, code);
    savedPath = llvm::formatv("{0}/{1}-{2}-{3}-{4}.json", options.resumeFolder,
                              subject.function.name, subject.format.name,
                              fingerprint, sweep.size);
    total = Tally::load(savedPath);
  }

  // Chunks are merged in order, so the report does not depend on the threads.
  uint64_t wave = uint64_t(32) * llvm::parallel::getThreadCount();
  while (total.chunks < sweep.countChunks()) {
    std::vector<Tally> parts(
        std::min(wave, sweep.countChunks() - total.chunks));
    llvm::parallelFor(0, parts.size(), [&](size_t i) {
      parts[i] = sweep.runChunk(total.chunks + i);
    });
    for (const Tally &part : parts)
      total.merge(part);
    if (!savedPath.empty())
      if (llvm::Error error = total.save(savedPath))
        return error;
    if (options.showProgress)
      options.showProgress(double(total.chunks) / double(sweep.countChunks()));
  }

  CheckReport report{sweep.certify(total), total.faults, total.firstFault};
  report.certificate.fingerprint = fingerprint;
  return report;
}

llvm::Expected<CheckReport> ulpine::checkGraph(const Function &function,
                                               const Format &format,
                                               const Graph &graph,
                                               const CheckOptions &options) {
  llvm::Expected<Subject> subject = compileSubject(function, format, graph);
  if (!subject)
    return subject.takeError();
  return runSweep(*subject, graph, options);
}

CheckReport ulpine::checkLoop(const Function &function, const Format &format,
                              const ArrayLoop &loop, CheckOptions options) {
  // Ulpine's own recipe lends its types, and its thresholds to aim at.
  Graph graph = traceRecipe(function, format);
  options.resumeFolder.clear();
  CheckReport report = llvm::cantFail(
      runSweep({function, format, LoopSignature::of(graph), loop, std::nullopt},
               graph, options));
  report.certificate.fingerprint.clear();
  return report;
}
