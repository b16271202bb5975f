//===- Inspector.cpp - Runs a batch of inputs and judges the results ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inspector.h"

#include "BatchLoops.h"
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
  static const std::vector<double> ofF16 = tabulate(kF16),
                                   ofBF16 = tabulate(kBF16);
  return &format == &kF16 ? ofF16 : ofBF16;
}

Inspector::Inspector(const Subject &subject)
    : subject(subject), results(subject.signature.outputs.size(),
                                std::vector<uint64_t>(kBatchSize)),
      twinResults(results) {
  for (Type type : llvm::concat<const Type>(subject.signature.inputs,
                                            subject.signature.outputs))
    columns.emplace_back(type, kBatchSize);
}

void Inspector::run(const ArrayLoop &loop,
                    std::vector<std::vector<uint64_t>> &into) {
  loop(llvm::map_to_vector(columns,
                           [](Column &column) { return column.data(); }),
       kBatchSize);
  const Format &format = subject.format;
  for (unsigned i = 0; i < into.size(); ++i) {
    columns[subject.signature.inputs.size() + i].copyTo(into[i]);
    if (format.specials == Format::Specials::Ieee)
      unifyNaNs(format, into[i]);
    else
      for (uint64_t &bits : into[i])
        bits = format.canonical(bits);
  }
}

void Inspector::recordFault(Operands input, uint64_t bits,
                            const llvm::Twine &problem) {
  if (tally.faults++ != 0)
    return;
  llvm::raw_string_ostream(tally.firstFault)
      << subject.function.name << '('
      << llvm::join(printOperands(subject.function, subject.format, input),
                    ", ")
      << ") = " << llvm::format("%a", subject.format.decode(bits)) << ", "
      << problem;
}

void Inspector::judge(Operands input, unsigned result, uint64_t bits) {
  ExactValue exact(subject.function, subject.format, input, result);
  tally.recordError(exact.errorOf(bits), input);
  if (exact.allows(bits, promisedRounding(subject.function, subject.format)))
    return;
  std::string nearest;
  llvm::raw_string_ostream(nearest)
      << llvm::format("%a", subject.format.decode(exact.nearest()));
  recordFault(input, bits, "but the nearest value is " + nearest);
}

template <typename Wide, typename Decode>
static std::array<Wide, kBatchSize>
runScreen(const Function &function, unsigned result,
          llvm::ArrayRef<Operands> batch, uint64_t signBit, Decode decode) {
  auto screen = std::get<Screen<Wide>>(findReference(function, result).screens);
  const Symmetry symmetry = function.symmetry[result];
  const bool takesInteger = function.formula.takesInteger;
  std::array<Wide, kBatchSize> values;
  for (size_t i = 0; i < kBatchSize; ++i) {
    auto [x, y] = batch[i];
    if (symmetry != Symmetry::None && i != 0 &&
        x == (batch[i - 1][0] ^ signBit))
      values[i] = symmetry == Symmetry::Odd ? -values[i - 1] : values[i - 1];
    else
      values[i] =
          screen(decode(x), takesInteger ? Wide(int64_t(y)) : Wide(decode(y)));
  }
  return values;
}

/// Settles the clear cases with a wider libm, and hands MPFR the rest.
template <typename Wide, typename Decode>
void Inspector::screen(llvm::ArrayRef<Operands> batch, unsigned result,
                       Decode decode) {
  const Format &format = subject.format;
  // The screen's own error is well below this margin.
  constexpr double kClearlyFaithful =
      std::is_same_v<Wide, double> ? 0.9999 : 0.97;
  const double smallestNormal = std::ldexp(1.0, format.minExponent);
  const Wide ulpOfOne = std::ldexp(1.0, 1 - int(format.digits));
  const Wide overflows =
      std::ldexp(Wide(2), std::ilogb(decode(format.largestBits())));
  const std::array<Wide, kBatchSize> screened = runScreen<Wide>(
      subject.function, result, batch, format.signBit(), decode);
  const uint64_t *bits = results[result].data();
  // Most batches hold nothing worse than what is already suspected.
  if constexpr (std::is_same_v<Wide, double>)
    if (&format == &kF32 &&
        allSinglesWithin(std::min(suspect.ulps, kClearlyFaithful), screened,
                         results[result]))
      return;

  for (size_t i = 0; i < kBatchSize; ++i) {
    Wide expected = screened[i], size = std::fabs(expected);
    double y = decode(bits[i]);
    if (std::isnan(expected) && std::isnan(y))
      continue;
    bool signsAgree = std::signbit(expected) == std::signbit(y);
    if (size >= overflows && signsAgree && std::isinf(y))
      continue;

    double binade = std::bit_cast<double>(
        std::bit_cast<uint64_t>(double(size)) & ~lowBits(52));
    if (!std::is_same_v<Wide, double> && size < binade)
      binade /= 2;
    // Below the binade the steps are halved, so 1 ulp proves nothing there.
    double limit = std::fabs(y) >= binade || binade <= smallestNormal
                       ? kClearlyFaithful
                       : 0.25;
    Wide ulp = std::max(binade, smallestNormal) * ulpOfOne;
    Wide distance = std::fabs(y - expected);
    if (!signsAgree || size >= overflows || !(distance < limit * ulp))
        [[unlikely]] {
      if (tally.faults < kFaultsToConfirm) {
        judge(batch[i], result, bits[i]);
        continue;
      }
      ++tally.faults;
    }
    if (!(distance <= suspect.ulps * ulp) && std::isfinite(suspect.ulps))
        [[unlikely]] {
      auto ulps = double(distance / ulp);
      suspect = {batch[i], result, bits[i], std::isnan(ulps) ? INFINITY : ulps};
    }
  }
}

void Inspector::checkTinyArguments(llvm::ArrayRef<Operands> batch) {
  const Format &format = subject.format;
  int order = int(subject.function.identityOrder);
  if (order == 0 || format.signBit() == 0)
    return;
  uint64_t tiny =
      format.encode(std::ldexp(1.0, -int(format.digits + 2) / (order - 1)));
  if (!changesTinyArgument(format, tiny, batch, results[0]))
    return;
  uint64_t magnitude = ~format.signBit();
  for (auto [input, bits] : llvm::zip(batch, results[0]))
    if ((input[0] & magnitude) < tiny && bits != input[0])
      recordFault(input, bits, "but a tiny argument must come back unchanged");
}

void Inspector::inspect(llvm::ArrayRef<Operands> batch, bool entersDigest) {
  const Format &format = subject.format;
  for (unsigned operand = 0; operand < subject.signature.inputs.size();
       ++operand)
    columns[operand].fill(kBatchSize,
                          [&](size_t i) { return batch[i][operand]; });
  run(subject.branching, results);
  if (subject.straight)
    run(*subject.straight, twinResults);
  tally.inputs += kBatchSize;
  checkTinyArguments(batch);

  for (unsigned result = 0; result < results.size(); ++result) {
    const std::vector<uint64_t> &bits = results[result];
    if (entersDigest)
      tally.digest += digestResults(batch, bits) << result;
    if (subject.straight && bits != twinResults[result]) {
      size_t i =
          std::ranges::mismatch(bits, twinResults[result]).in1 - bits.begin();
      recordFault(
          batch[i], bits[i],
          "but a precondition fails, or the code without branches differs");
    }

    if (&format == &kF64) {
      screen<long double>(batch, result, [](uint64_t word) {
        return std::bit_cast<double>(word);
      });
    } else if (&format == &kF32) {
      screen<double>(batch, result, [](uint64_t word) -> double {
        return std::bit_cast<float>(uint32_t(word));
      });
    } else if (format.width == 16 && subject.function.numOperands() == 2) {
      screen<double>(
          batch, result,
          [values = decodeAll(format)](uint64_t word) { return values[word]; });
    } else {
      // A sweep of 256 inputs fills its batch by repeating the last two.
      for (size_t i = 0; i < kBatchSize; ++i)
        if (i < 2 || batch[i] != batch[i - 2])
          judge(batch[i], result, bits[i]);
    }
  }
}

Tally Inspector::finish() {
  if (suspect.ulps >= 0)
    judge(suspect.input, suspect.result, suspect.bits);
  tally.chunks = 1;
  return tally;
}
