//===- Commands.cpp - Reads the command line ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Commands.h"

#include "CommandLine.h"
#include "ulpine/Catalog/UnknownName.h"
#include "ulpine/Driver/ToolSupport.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InitLLVM.h"

using namespace ulpine;
namespace cl = llvm::cl;

llvm::Expected<std::vector<const Function *>>
ulpine::parseCertifiedFunctions(llvm::ArrayRef<std::string> names) {
  std::vector<const Function *> functions;
  for (const std::string &name : names) {
    llvm::Expected<const Function &> function = parseFunction(name);
    if (!function)
      return function.takeError();
    if (!function->isCertified())
      return llvm::createStringError(
          "'" + name +
          "' is exact or rounded once, so it has no error to measure");
    functions.push_back(&*function);
  }
  if (names.empty())
    for (const Function &function : allFunctions())
      if (function.isCertified())
        functions.push_back(&function);
  return functions;
}

llvm::Expected<std::vector<const Format *>>
ulpine::parseFormats(llvm::ArrayRef<std::string> names,
                     llvm::ArrayRef<const Format *> byDefault) {
  if (llvm::is_contained(names, "all"))
    return std::vector(allFormats().begin(), allFormats().end());
  std::vector<const Format *> formats;
  for (const std::string &name : names) {
    llvm::Expected<const Format &> format = parseFormat(name);
    if (!format)
      return format.takeError();
    formats.push_back(&*format);
  }
  return names.empty() ? byDefault.vec() : formats;
}

/// LLD resets every registered option when it links.
static void unregisterOptions(cl::SubCommand &command) {
  auto options = llvm::to_vector(llvm::make_second_range(command.OptionsMap));
  options.append(command.PositionalOpts);
  for (cl::Option *option : options)
    if (option->Subs.contains(&command))
      option->removeArgument();
}

static llvm::Error dispatch(int argc, char **argv) {
  using Run = llvm::Error (*)();
  const std::array<std::pair<cl::SubCommand *, Run>, 7> commands = {{
      {&compileCommand, runCompile},
      {&kernelCommand, runKernel},
      {&libraryCommand, runLibrary},
      {&checkCommand, runCheck},
      {&listCommand, runList},
      {&benchCommand, runBench},
      {&gpuReportCommand, runGpuReport},
  }};
  auto names = llvm::map_to_vector(
      commands, [](const auto &command) { return command.first->getName(); });
  if (argc > 1 && argv[1][0] != '-' && !llvm::is_contained(names, argv[1]))
    return unknownName("subcommand", argv[1], names);

  // The shared LLVM library registers thousands of options of its own.
  cl::HideUnrelatedOptions(llvm::ArrayRef<const cl::OptionCategory *>());
  cl::SetVersionPrinter(
      [](llvm::raw_ostream &os) { os << "ulpine " ULPINE_VERSION "\n"; });
  cl::ParseCommandLineOptions(argc, argv,
                              "Ulpine, a compiler for math functions\n");
  for (auto [command, run] : commands)
    if (*command) {
      unregisterOptions(*command);
      return run();
    }
  return llvm::createStringError("name a subcommand: " +
                                 llvm::join(names, ", "));
}

int ulpine::runCommandLine(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  // What LLVM cannot compile is the input's fault, and no reason to abort.
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    std::exit(reportAndGetExitCode(
        "ulpine", llvm::createStringError(llvm::Twine(reason))));
  });
  return reportAndGetExitCode("ulpine", dispatch(argc, argv));
}
