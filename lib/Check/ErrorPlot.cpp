//===- ErrorPlot.cpp - Error against input, as SVG ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Check/ErrorPlot.h"

#include "ulpine/Check/Column.h"
#include "ulpine/Judge/Sampler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace ulpine;
using llvm::formatv;

static constexpr int kColumns = 360, kSamplesInColumn = 256;
static constexpr int kHeight = 200, kMargin = 56;
/// Larger errors, and wrong NaNs, are drawn at this height.
static constexpr double kLargestShown = 64;

static std::vector<double> measureColumns(const Function &function,
                                          const Format &format,
                                          const ArrayLoop &loop, double from,
                                          double to) {
  Random random(0);
  std::vector<uint64_t> inputs(kSamplesInColumn), results(kSamplesInColumn);
  Column in(format.carrier(), kSamplesInColumn), out = in;
  std::vector<double> worst(kColumns);
  for (auto [column, error] : llvm::enumerate(worst)) {
    for (uint64_t &input : inputs)
      input = format.encode(
          std::lerp(from, to, (double(column) + random.unit()) / kColumns));
    in.fill(kSamplesInColumn, [&](size_t i) { return inputs[i]; });
    loop({in.data(), out.data()}, kSamplesInColumn);
    out.copyTo(results);
    for (auto [input, result] : llvm::zip_equal(inputs, results))
      error = std::max(
          error,
          std::min(ExactValue(function, format, {input, 0}).errorOf(result),
                   kLargestShown));
  }
  return worst;
}

static void drawText(llvm::raw_ostream &os, double x, double y,
                     llvm::StringRef anchor, const llvm::Twine &text) {
  os << formatv(R"(<text x="{0:f0}" y="{1:f0}" text-anchor="{2}">)", x, y,
                anchor);
  llvm::printHTMLEscaped(text.str(), os);
  os << "</text>\n";
}

static std::string shortest(double value) {
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%g", value);
  return text;
}

static void drawPanel(llvm::raw_ostream &os, llvm::ArrayRef<double> errors,
                      double top, double from, double to) {
  auto heightOf = [&](double error) { return kHeight * (1 - error / top); };
  os << R"(<path stroke="#2b6cb0" d=")";
  for (auto [column, error] : llvm::enumerate(errors))
    os << formatv("M{0}.5 {1}V{2:f1}", column, kHeight, heightOf(error));
  os << "\"/>\n"
     << formatv(R"(<rect width="{0}" height="{1}" fill="none" stroke="#555"/>)",
                kColumns, kHeight)
     << formatv(
            R"(<path stroke="#c53030" stroke-dasharray="4" d="M0 {0:f1}h{1}"/>)",
            heightOf(1), kColumns)
     << '\n';
  for (double error : {0.0, 1.0, top})
    drawText(os, -6, heightOf(error) + 4, "end", shortest(error) + " ulp");
  for (double part : {0.0, 0.5, 1.0})
    drawText(os, part * kColumns, kHeight + 18, "middle",
             shortest(std::lerp(from, to, part)));
}

llvm::Error ulpine::plotError(const Function &function, const Format &format,
                              llvm::ArrayRef<PlotSeries> series, double from,
                              double to, llvm::raw_ostream &os) {
  if (function.numOperands() != 1 || function.formula().numResults != 1)
    return llvm::createStringError(
        "a plot needs a function of one operand and one result");
  if (!(from < to) || !std::isfinite(from) || !std::isfinite(to))
    return llvm::createStringError(
        "the plot's range must be finite, with --from below --to");
  std::vector<std::vector<double>> panels;
  double top = 1;
  for (const PlotSeries &entry : series) {
    panels.push_back(measureColumns(function, format, entry.loop, from, to));
    top = std::max(top, std::ceil(*llvm::max_element(panels.back())));
  }

  os << formatv(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" font-family="sans-serif" font-size="12">)",
            series.size() * (kColumns + kMargin) + kMargin / 2,
            kHeight + kMargin + 8)
     << "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n";
  for (auto [index, errors] : llvm::enumerate(panels)) {
    os << formatv("<g transform=\"translate({0} 32)\">\n",
                  kMargin + index * (kColumns + kMargin));
    drawText(os, kColumns / 2.0, -10, "middle",
             formatv("{0}: sampled error of {1} {2}", series[index].label,
                     format.name, function.name));
    drawPanel(os, errors, top, from, to);
    os << "</g>\n";
  }
  os << "</svg>\n";
  return llvm::Error::success();
}
