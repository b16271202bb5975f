//===- Compile.cpp - ulpine compile ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "ulpine/Driver/Compiler.h"

using namespace ulpine;
namespace cl = llvm::cl;

cl::SubCommand ulpine::compileCommand("compile",
                                      "Compile MLIR or LLVM IR, and its math");

static cl::opt<std::string> inputPath(cl::Positional, cl::Required,
                                      cl::desc("<file.mlir|file.ll|file.bc>"),
                                      cl::sub(compileCommand));
static cl::opt<std::string>
    outputPath("o", cl::init("-"), cl::value_desc("file"),
               cl::desc("The output (default: standard output)"),
               cl::sub(compileCommand));
static cl::opt<std::string>
    targetName("target", cl::value_desc("processor"),
               cl::desc("Such as gfx942, sm_90 or x86-64-v3 (default: the "
                        "input's GPU, else native)"),
               cl::sub(compileCommand));
static cl::opt<OutputKind> outputKind(
    "emit", cl::init(OutputKind::Assembly), cl::desc("What to write"),
    cl::values(clEnumValN(OutputKind::MLIR, "mlir", "MLIR after the expansion"),
               clEnumValN(OutputKind::LLVM, "llvm", "Optimised LLVM IR"),
               clEnumValN(OutputKind::Assembly, "asm",
                          "Assembly or PTX (default)"),
               clEnumValN(OutputKind::Object, "obj",
                          "An object file, HSACO or cubin")),
    cl::sub(compileCommand));
static cl::opt<double>
    maxUlp("max-ulp", cl::init(ExpandPassOptions().maxUlp),
           cl::desc("Use only recipes whose checked bound is at most this"),
           cl::sub(compileCommand));
static cl::opt<bool> reproducible(
    "reproducible",
    cl::desc("Use only recipes that give the same bits on every target"),
    cl::sub(compileCommand));
static cl::opt<unsigned>
    optLevel("O", cl::Prefix, cl::init(3),
             cl::desc("The optimisation level, 0 to 3 (default: 3)"),
             cl::sub(compileCommand));

static cl::opt<std::string> math(
    "math", cl::init("inline"), cl::value_desc("how"),
    cl::desc(
        "inline (default), or the library to call: libdevice, ocml or libm"),
    cl::sub(compileCommand));
static cl::opt<std::string>
    mathPath("math-path", cl::value_desc("path"),
             cl::desc("Link the library's bitcode from this file or folder"),
             cl::sub(compileCommand));

llvm::Error ulpine::runCompile() {
  if (optLevel > 3)
    return llvm::createStringError("the optimisation level is 0, 1, 2 or 3");
  if (outputKind == OutputKind::Object && outputPath == "-" &&
      llvm::outs().is_displayed())
    return llvm::createStringError("an object is binary; name a file with -o");
  auto source = readSource(inputPath);
  if (!source)
    return source.takeError();

  // LLD resets every command-line option when it links.
  std::string destination = outputPath;
  CompileOptions options{
      {targetName, maxUlp, reproducible}, {optLevel}, outputKind};
  options.libraryPath = mathPath;
  if (math != "inline") {
    if (maxUlp.getNumOccurrences() || reproducible)
      return llvm::createStringError(
          "a library has no checked bound; --max-ulp and --reproducible need "
          "--math inline");
    if (llvm::Error error = parseLibrary(math).moveInto(options.library))
      return error;
  }
  llvm::Expected<std::string> output =
      compile(std::move(*source), options, llvm::errs());
  if (!output)
    return output.takeError();
  return llvm::writeToOutput(destination, [&](llvm::raw_ostream &os) {
    os << *output;
    return llvm::Error::success();
  });
}
