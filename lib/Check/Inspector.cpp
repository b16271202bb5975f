//===- Inspector.cpp - Runs a batch of inputs and judges the results ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inspector.h"

#include "Reference.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <bit>
#include <cmath>

using namespace ulpine;

/// After this many faults in a chunk, MPFR no longer confirms each one.
static constexpr uint64_t kFaultsToConfirm = 64;

/// The values of all 65,536 patterns of f16 or bf16.
static llvm::ArrayRef<double> decodeAll(const Format &format) {
  auto tabulate = [](const Format &half) {
    std::vector<double> values(1 << 16);
    for (uint64_t bits = 0; bits < values.size(); ++bits)
      values[bits] = half.decode(bits);
    return values;
  };
  static const std::vector<double> ofF16 = tabulate(kF16), ofBF16 = tabulate(kBF16);
  return &format == &kF16 ? ofF16 : ofBF16;
}

Inspector::Inspector(const Subject &subject)
    : subject(subject),
      results(subject.signature.outputs.size(), std::vector<uint64_t>(kBatchSize)),
      twinResults(results) {
  for (Type type : llvm::concat<const Type>(subject.signature.inputs, subject.signature.outputs))
    columns.emplace_back(type, kBatchSize);
}

void Inspector::run(const ArrayLoop &loop, std::vector<std::vector<uint64_t>> &into) {
  loop(llvm::map_to_vector(columns, [](Column &column) { return column.data(); }),
       kBatchSize);
  const Format &format = subject.format;
  uint64_t magnitude = ~format.signBit(), infinity = format.overflowBits();
  uint64_t nan = format.nanBits();
  for (unsigned i = 0; i < into.size(); ++i) {
    columns[subject.signature.inputs.size() + i].copyTo(into[i]);
    if (format.specials == Format::Specials::Ieee)
      for (uint64_t &bits : into[i])
        bits = (bits & magnitude) > infinity ? nan : bits;
    else
      for (uint64_t &bits : into[i])
        bits = format.canonical(bits);
  }
}

void Inspector::recordFault(Operands input, uint64_t bits, const llvm::Twine &problem) {
  if (tally.faults++ != 0)
    return;
  llvm::raw_string_ostream(tally.firstFault)
      << subject.function.name << '('
      << llvm::join(printOperands(subject.function, subject.format, input), ", ")
      << ") = " << llvm::format("%a", subject.format.decode(bits)) << ", " << problem;
}

void Inspector::judge(Operands input, unsigned result, uint64_t bits) {
  ExactValue exact(subject.function, subject.format, input, result);
  tally.recordError(exact.errorOf(bits), input);
  if (exact.allows(bits, promisedRounding(subject.function, subject.format)))
    return;
  std::string nearest;
  llvm::raw_string_ostream(nearest) << llvm::format("%a", subject.format.decode(exact.nearest()));
  recordFault(input, bits, "but the nearest value is " + nearest);
}

/// Settles the clear cases with a wider libm, and hands MPFR the rest.
template <typename Wide, typename Decode>
void Inspector::screen(llvm::ArrayRef<Operands> batch, unsigned result, Decode decode) {
  const Function &function = subject.function;
  const Format &format = subject.format;
  auto reference = std::get<Screen<Wide>>(findReference(function, result).screens);
  // The screen's own error is well below this margin.
  const double clearlyFaithful = std::is_same_v<Wide, double> ? 0.9999 : 0.97;
  const double smallestNormal = std::ldexp(1.0, format.minExponent);
  const double stepsInBinade = std::ldexp(1.0, int(format.digits) - 1);
  const Wide overflows = std::ldexp(Wide(2), std::ilogb(decode(format.largestBits())));
  const double tiny =
      function.identityOrder == 0
          ? 0
          : std::ldexp(1.0, -int(format.digits + 2) / int(function.identityOrder - 1));
  const Symmetry symmetry = function.symmetry[result];
  const uint64_t signBit = format.signBit();

  Wide expected = 0;
  for (size_t i = 0; i < batch.size(); ++i) {
    Operands input = batch[i];
    uint64_t bits = results[result][i];
    double x = decode(input[0]), y = decode(bits);
    if (symmetry != Symmetry::None && i != 0 && input[0] == (batch[i - 1][0] ^ signBit))
      expected = symmetry == Symmetry::Odd ? -expected : expected;
    else
      expected = reference(x, function.formula.takesInteger ? Wide(int64_t(input[1])) : Wide(decode(input[1])));

    if (std::fabs(x) < tiny && bits != input[0]) {
      recordFault(input, bits, "but a tiny argument must come back unchanged");
      continue;
    }
    if (std::isnan(expected) && std::isnan(y))
      continue;
    Wide size = std::fabs(expected);
    bool signsAgree = std::signbit(expected) == std::signbit(y);
    if (signsAgree && std::isinf(y) && size >= overflows)
      continue;

    double binade = std::bit_cast<double>(std::bit_cast<uint64_t>(double(size)) & ~lowBits(52));
    binade = std::max(size < binade ? binade / 2 : binade, smallestNormal);
    auto error = double(std::fabs(y - expected) * stepsInBinade / binade);
    // Below the binade the steps are halved, so 1 ulp proves nothing there.
    bool isInBinade = std::fabs(y) >= binade || binade == smallestNormal;
    if (!signsAgree || !(error < (isInBinade ? clearlyFaithful : 0.25))) {
      if (tally.faults < kFaultsToConfirm)
        judge(input, result, bits);
      else
        ++tally.faults;
    } else if (error > suspectUlp) {
      std::tie(suspect, suspectUlp, suspectResult, suspectBits) =
          std::tuple(input, error, result, bits);
    }
  }
}

void Inspector::inspect(llvm::ArrayRef<Operands> batch, bool entersDigest) {
  const Format &format = subject.format;
  for (unsigned operand = 0; operand < subject.signature.inputs.size(); ++operand)
    columns[operand].fill(kBatchSize, [&](size_t i) { return batch[i][operand]; });
  run(subject.branching, results);
  run(subject.straight, twinResults);
  tally.inputs += kBatchSize;

  for (unsigned result = 0; result < results.size(); ++result) {
    const std::vector<uint64_t> &bits = results[result];
    uint64_t digest = 0;
    for (size_t i = 0; i < kBatchSize; ++i) {
      digest += mixBits(batch[i][0] * 0x9e3779b97f4a7c15 +
                        batch[i][1] * 0xd1b54a32d192ed03 + bits[i] * (2 * result + 1));
      if (bits[i] != twinResults[result][i])
        recordFault(batch[i], bits[i],
                    "but a precondition fails, or the code without branches differs");
    }
    tally.digest += entersDigest ? digest : 0;

    if (&format == &kF64) {
      screen<long double>(batch, result, [](uint64_t word) { return std::bit_cast<double>(word); });
    } else if (&format == &kF32) {
      screen<double>(batch, result, [](uint64_t word) -> double { return std::bit_cast<float>(uint32_t(word)); });
    } else if (format.width == 16 && subject.function.numOperands() == 2) {
      screen<double>(batch, result, [values = decodeAll(format)](uint64_t word) { return values[word]; });
    } else {
      for (size_t i = 0; i < kBatchSize; ++i)
        if (i == 0 || batch[i] != batch[i - 1])
          judge(batch[i], result, bits[i]);
    }
  }
}

Tally Inspector::finish() {
  if (suspectUlp >= 0)
    judge(suspect, suspectResult, suspectBits);
  tally.chunks = 1;
  return tally;
}
