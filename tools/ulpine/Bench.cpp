//===- Bench.cpp - ulpine bench -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "ulpine/Bench/CpuBench.h"
#include "ulpine/Bench/Scaling.h"
#include "ulpine/Driver/Backend.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace ulpine;
namespace cl = llvm::cl;

cl::SubCommand ulpine::benchCommand(
    "bench", "Time the recipes beside SLEEF, libmvec and MLIR's expansions");

static cl::list<std::string> functionNames(cl::Positional,
                                           cl::desc("[function...]"),
                                           cl::sub(benchCommand));
static cl::list<std::string>
    typeNames("type", cl::CommaSeparated,
              cl::desc("f32, f64 or both (default: f32)"),
              cl::sub(benchCommand));
static cl::opt<std::string> targetName(
    "target", cl::value_desc("processor"),
    cl::desc(
        "A CPU whose code runs here (default: x86-64-v3 on x86, else native)"),
    cl::sub(benchCommand));
static cl::opt<unsigned> registers(
    "registers", cl::init(BenchOptions().registers),
    cl::desc("The width of each inline op, in vector registers: 1, 2, 4 or 8"),
    cl::sub(benchCommand));
static cl::opt<unsigned> rounds("rounds", cl::init(BenchOptions().rounds),
                                cl::desc("Take the best of this many rounds"),
                                cl::sub(benchCommand));
static cl::opt<std::string> sleefPath("sleef",
                                      cl::init(BenchOptions().sleefPath),
                                      cl::value_desc("library"),
                                      cl::desc("The SLEEF library to load"),
                                      cl::sub(benchCommand));
static cl::opt<bool>
    scaling("scaling",
            cl::desc("Measure the pass itself, on 10,000 and 100,000 ops"),
            cl::sub(benchCommand));

static cl::opt<bool> throughPlugin(
    "plugin",
    cl::desc("Time plain C loops that clang compiles with the LLVM plugin"),
    cl::sub(benchCommand));
static cl::opt<bool> printsJson("json",
                                cl::desc("Print one JSON object for each type"),
                                cl::sub(benchCommand));

static std::string besideThisProgram(llvm::StringRef relativePath) {
  std::string program =
      llvm::sys::fs::getMainExecutable("ulpine", &benchCommand);
  return (llvm::sys::path::parent_path(program) + "/" + relativePath).str();
}

static llvm::Expected<Target> chooseTarget() {
  llvm::Expected<Target> host = Target::parse("native");
  if (!host)
    return host;
  llvm::StringRef byDefault =
      host->kind == Target::Kind::X86 ? "x86-64-v3" : "native";
  llvm::Expected<Target> target =
      Target::parse(targetName.empty() ? byDefault : targetName.getValue());
  if (target && !Backend::runsOnHost(*target))
    return llvm::createStringError("code for '" + targetName +
                                   "' cannot run on this machine");
  return target;
}

llvm::Error ulpine::runBench() {
  if (scaling && printsJson)
    return llvm::createStringError("--scaling has no JSON form");
  if (scaling)
    return runScalingBench(besideThisProgram("ulpine-opt"), llvm::outs());
  if (!llvm::is_contained({1U, 2U, 4U, 8U}, registers.getValue()) ||
      rounds == 0)
    return llvm::createStringError(
        "--registers is 1, 2, 4 or 8, and --rounds at least 1");
  llvm::Expected<Target> target = chooseTarget();
  if (!target)
    return target.takeError();
  auto functions = parseCertifiedFunctions(functionNames);
  if (!functions)
    return functions.takeError();
  auto formats = parseFormats(typeNames, {&kF32});
  if (!formats)
    return formats.takeError();
  if (llvm::any_of(*formats, std::mem_fn(&Format::isNarrow)))
    return llvm::createStringError(
        "the rivals have only f32 and f64; name one of those");

  BenchOptions options{*target, registers, rounds, sleefPath, "", printsJson};
  if (throughPlugin) {
    options.pluginPath = besideThisProgram("../lib/ulpine-llvm.so");
    if (functionNames.empty())
      llvm::erase_if(*functions, [](const Function *function) {
        return !isCoreFunction(*function);
      });
  }
  for (const Format *format : *formats)
    if (llvm::Error error =
            runCpuBench(*functions, *format, options, llvm::outs()))
      return error;
  return llvm::Error::success();
}
