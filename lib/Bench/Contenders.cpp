//===- Contenders.cpp - The implementations that the benchmark times ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Contenders.h"

#include "PluginLoop.h"
#include "ulpine/Driver/Compiler.h"
#include "ulpine/Driver/OpLoop.h"

#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ulpine;

Contenders::Contenders(const BenchOptions &options, Backend backend)
    : options(options), backend(std::move(backend)) {
  mlir::DialectRegistry registry;
  registerEverything(registry);
  context.appendDialectRegistry(registry);
  // MLIR's approximations make vector ops.
  context.getOrLoadDialect("vector");
}

namespace {
/// How SLEEF, the vector function ABI and SVML spell an instruction set.
struct InstructionSet {
  llvm::StringRef sleef, vectorAbi, svml;
};
} // namespace

/// The libraries get registers as wide as Ulpine's.
static InstructionSet getInstructionSet(const Backend &backend) {
  if (backend.getTarget().kind != Target::Kind::X86)
    return {"advsimd", "n", ""};
  if (backend.getVectorWidth() == 512)
    return {"avx512f", "e", "z0"};
  return {"avx2", "d", "l9"};
}

static void *findRoutine(const std::string &library, const std::string &name) {
  return llvm::sys::DynamicLibrary::getPermanentLibrary(library.c_str())
      .getAddressOfSymbol(name.c_str());
}

/// Of the special functions that it has.
static llvm::StringRef nameInSvml(llvm::StringRef name) {
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Case("normcdf", "cdfnorm")
      .Case("normcdfinv", "cdfnorminv")
      .Case("rcbrt", "invcbrt")
      .Cases({"erfinv", "erfcinv", "asinpi", "acospi", "atanpi", "atan2pi"},
             name)
      .Default("");
}

static llvm::Error approximate(mlir::ModuleOp module) {
  mlir::RewritePatternSet patterns(module.getContext());
  mlir::populateMathPolynomialApproximationPatterns(patterns);
  if (failed(mlir::applyPatternsGreedily(module, std::move(patterns))))
    return llvm::createStringError("MLIR's approximations did not converge");
  return llvm::Error::success();
}

/// --math-expand-ops rewrites what has no approximation into what has one.
static llvm::Error expandWithStockMLIR(mlir::ModuleOp module) {
  if (llvm::Error error = approximate(module))
    return error;
  if (llvm::Error error = runPipeline(module, "math-expand-ops"))
    return error;
  return approximate(module);
}

llvm::Expected<Contenders::Loops> Contenders::compile(const Function &function,
                                                      const Format &format) {
  Loops loops;
  unsigned lanes = backend.getVectorWidth() / format.width;
  auto compileInline = [&](auto expand) {
    return compileOpLoop(context, function, format, lanes * options.registers,
                         backend, expand);
  };
  if (!options.pluginPath.empty()) {
    if (llvm::Error error =
            compilePluginLoop(function, format, options).moveInto(loops[0]))
      return error;
  } else if (llvm::Error error =
                 compileInline([&](mlir::ModuleOp module) {
                   return runPipeline(
                       module, "ulpine-expand{target=" + options.target.name +
                                   " " + options.passOptions + "}");
                 }).moveInto(loops[0])) {
    return error;
  }
  bool isCore = isCoreFunction(function);
  llvm::StringRef inSvml =
      isCore ? llvm::StringRef(function.name) : nameInSvml(function.name);
  if (inSvml.empty())
    return loops;

  InstructionSet set = getInstructionSet(backend);
  bool isSingle = &format == &kF32;
  // SLEEF's best erfc is its 1.5-ulp one.
  void *sleef = findRoutine(
      options.sleefPath,
      llvm::formatv("Sleef_{0}{1}{2}_{3}{4}", function.name,
                    isSingle ? "f" : "d", lanes,
                    function.name == "erfc" ? "u15" : "u10", set.sleef));
  void *libmvec =
      findRoutine("libmvec.so.1",
                  llvm::formatv("_ZGV{0}N{1}{2}_{3}{4}", set.vectorAbi, lanes,
                                std::string(function.numOperands(), 'v'),
                                function.name, isSingle ? "f" : ""));
  // These names skip Intel's test of who made the CPU.
  void *svml =
      options.svmlPath.empty()
          ? nullptr
          : findRoutine(options.svmlPath,
                        llvm::formatv("__svml_{0}{1}{2}_{3}{4}", inSvml,
                                      isSingle ? "f" : "", lanes,
                                      options.maxUlp <= 0.5 ? "cr_"
                                      : options.maxUlp < 4  ? "ha_"
                                                            : "",
                                      set.svml));
  LoopSignature signature{std::vector(function.numOperands(), format.carrier()),
                          {format.carrier()}};
  for (auto [index, routine] : {std::pair(1, sleef), {2, libmvec}, {4, svml}})
    if (routine && (isCore || routine == svml))
      if (llvm::Error error = ArrayLoop::calling(routine, signature, lanes,
                                                 backend, options.registers)
                                  .moveInto(loops[index]))
        return error;
  // MLIR has no approximations for f64.
  if (isSingle && isCore)
    if (llvm::Error error =
            compileInline(expandWithStockMLIR).moveInto(loops[3]))
      return error;
  return loops;
}
