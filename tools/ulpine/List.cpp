//===- List.cpp - ulpine list ---------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "ulpine/Bench/GpuCost.h"
#include "ulpine/Catalog/Catalog.h"
#include "ulpine/Catalog/Certificate.h"
#include "ulpine/Catalog/Recipe.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"

using namespace ulpine;
namespace cl = llvm::cl;

cl::SubCommand
    ulpine::listCommand("list",
                        "List the recipes, with their bounds and costs");

static cl::list<std::string> functionNames(cl::Positional,
                                           cl::desc("[function...]"),
                                           cl::sub(listCommand));
static cl::list<std::string>
    typeNames("type", cl::CommaSeparated,
              cl::desc("The types, or all (default: f32,f64,f16,bf16)"),
              cl::sub(listCommand));
static cl::opt<bool>
    showsWidened("widened",
                 cl::desc("Also give the cost of the f32 recipe with "
                          "conversions, for narrow types"),
                 cl::sub(listCommand));

static constexpr const char *kColumns =
    "{0,-11}{1,-14}{2,-12}{3,-10}{4,-12}{5,12}";

static llvm::Error describe(const Function &function, const Format &format,
                            std::string &row) {
  llvm::Expected<int> slots = countIssueSlots(traceRecipe(function, format));
  if (!slots)
    return slots.takeError();
  if (llvm::errorToBool(selectRecipe(function, format).takeError())) {
    row = llvm::formatv(kColumns, function.name, format.name, "-", "-",
                        "unchecked", *slots);
  } else {
    const Certificate &certificate = *findCertificate(function, format);
    row = llvm::formatv(kColumns, function.name, format.name,
                        llvm::formatv("{0:f4}", certificate.worstUlp),
                        certificate.rounding, certificate.method, *slots);
  }
  if (showsWidened && format.isNarrow()) {
    llvm::Expected<int> widened =
        countIssueSlots(traceWidenedRecipe(function, format));
    if (!widened)
      return widened.takeError();
    row += llvm::formatv("{0,9}", *widened);
  }
  return llvm::Error::success();
}

llvm::Error ulpine::runList() {
  auto functions = parseCertifiedFunctions(functionNames);
  if (!functions)
    return functions.takeError();
  auto formats = parseFormats(typeNames, {&kF32, &kF64, &kF16, &kBF16});
  if (!formats)
    return formats.takeError();

  std::vector<std::string> rows(functions->size() * formats->size());
  if (llvm::Error error =
          llvm::parallelForEachError(rows, [&](std::string &row) {
            size_t index = &row - rows.data();
            return describe(*(*functions)[index % functions->size()],
                            *(*formats)[index / functions->size()], row);
          }))
    return error;
  llvm::outs() << llvm::formatv(kColumns, "function", "type", "bound (ulp)",
                                "rounding", "method", "gfx942 slots")
               << (showsWidened ? "  widened\n" : "\n");
  for (const std::string &row : rows)
    llvm::outs() << row << '\n';
  return llvm::Error::success();
}
