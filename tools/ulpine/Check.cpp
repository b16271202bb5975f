//===- Check.cpp - ulpine check -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "ulpine/Catalog/Recipe.h"
#include "ulpine/Check/CertificateStore.h"
#include "ulpine/Check/Checker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ulpine;
namespace cl = llvm::cl;

cl::SubCommand ulpine::checkCommand("check",
                                    "Measure the error of the recipes");

static cl::list<std::string> functionNames(cl::Positional,
                                           cl::desc("[function...]"),
                                           cl::sub(checkCommand));
static cl::list<std::string>
    typeNames("type", cl::CommaSeparated,
              cl::desc("The types, or all (default: f32)"),
              cl::sub(checkCommand));
static cl::opt<uint64_t>
    samples("samples",
            cl::desc("Draw this many inputs in place of the full sweep"),
            cl::sub(checkCommand));
static cl::opt<std::string> writeFolder("write", cl::value_desc("folder"),
                                        cl::desc("Write the certificates here"),
                                        cl::sub(checkCommand));
static cl::opt<bool>
    staleOnly("stale",
              cl::desc("Skip the recipes whose certificate is current"),
              cl::sub(checkCommand));
static cl::opt<std::string>
    resumeFolder("resume", cl::value_desc("folder"),
                 cl::desc("Save progress here, and go on from what it holds"),
                 cl::sub(checkCommand));

static llvm::Expected<bool>
isCurrent(const Function &function, const Format &format, const Graph &graph) {
  std::string fingerprint = formatHash(graph.fingerprint());
  if (writeFolder.empty()) {
    const Certificate *builtIn = findCertificate(function, format);
    return builtIn && builtIn->fingerprint == fingerprint;
  }
  auto stored = loadCertificates(writeFolder, format);
  if (!stored)
    return stored.takeError();
  return llvm::any_of(*stored, [&](const Certificate &certificate) {
    return certificate.function == function.name &&
           certificate.fingerprint == fingerprint;
  });
}

/// Returns whether the recipe kept the contract.
static llvm::Expected<bool> checkOne(const Function &function,
                                     const Format &format) {
  Graph graph = traceRecipe(function, format);
  if (staleOnly) {
    llvm::Expected<bool> current = isCurrent(function, format, graph);
    if (!current || *current)
      return current;
  }

  CheckOptions options{std::nullopt, resumeFolder, nullptr};
  if (samples.getNumOccurrences())
    options.samples = samples;
  if (llvm::errs().is_displayed())
    options.showProgress = [&](double done) {
      llvm::errs() << llvm::formatv("{0,-11}{1,-14}{2,4:P0}\r", function.name,
                                    format.name, done);
    };
  llvm::Expected<CheckReport> report =
      checkGraph(function, format, graph, options);
  if (!report)
    return report.takeError();

  const Certificate &certificate = report->certificate;
  llvm::outs() << llvm::formatv(
      "{0,-11}{1,-14}{2,-9}{3:f4} ulp at {4}; {5}, {6} inputs; digest {7}\n",
      function.name, format.name,
      report->faults ? "FAILED" : certificate.rounding, certificate.worstUlp,
      llvm::join(certificate.worstInput, ", "), certificate.method,
      certificate.inputs, certificate.digest);
  if (report->faults)
    llvm::outs() << "  " << report->faults
                 << " faults; the first: " << report->firstFault << '\n';
  llvm::outs().flush();
  if (report->faults == 0 && !writeFolder.empty())
    if (llvm::Error error = storeCertificate(writeFolder, format, certificate))
      return error;
  return report->faults == 0;
}

llvm::Error ulpine::runCheck() {
  if (samples.getNumOccurrences() && !writeFolder.empty())
    return llvm::createStringError(
        "a certificate needs the full sweep; drop --samples or --write");
  auto functions = parseCertifiedFunctions(functionNames);
  if (!functions)
    return functions.takeError();
  auto formats = parseFormats(typeNames, {&kF32});
  if (!formats)
    return formats.takeError();

  unsigned failures = 0;
  for (const Format *format : *formats) {
    for (const Function *function : *functions) {
      llvm::Expected<bool> passed = checkOne(*function, *format);
      if (!passed)
        return passed.takeError();
      failures += !*passed;
    }
  }
  if (failures)
    return llvm::createStringError("%u of the recipes broke the contract",
                                   failures);
  return llvm::Error::success();
}
