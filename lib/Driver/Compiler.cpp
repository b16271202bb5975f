//===- Compiler.cpp - A file in, a file out -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "ulpine/Backend/Casts.h"
#include "ulpine/Backend/DeviceBinary.h"
#include "ulpine/Backend/VendorBitcode.h"
#include "ulpine/Catalog/UnknownName.h"
#include "ulpine/Driver/Limits.h"
#include "ulpine/Driver/Retarget.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;
using ulpine::Backend;
using ulpine::CompileOptions;
using ulpine::Library;
using ulpine::OutputKind;

static Error checkLibrary(const CompileOptions &options,
                          const ulpine::Target &target) {
  if (!options.libraryPath.empty() &&
      options.library.value_or(Library::Libm) == Library::Libm)
    return llvm::createStringError(
        "--math-path goes with --math libdevice or --math ocml");
  Library own = libraryOf(target);
  if (options.library && *options.library != own)
    return llvm::createStringError(
        nameOf(*options.library) + " does not run on " + target.name +
        "; use --math " + nameOf(own) + " or --math inline");
  return Error::success();
}

Expected<Backend>
ulpine::chooseBackend(function_ref<Expected<Target>()> inferred,
                      const CompileOptions &options) {
  Expected<Target> target = options.expand.target.empty()
                                ? inferred()
                                : Target::parse(options.expand.target);
  if (!target)
    return target.takeError();
  if (Error error = checkLibrary(options, *target))
    return error;
  return Backend::create(*target, options.backend);
}

Expected<OutputKind> ulpine::parseOutputKind(StringRef name) {
  constexpr std::array<StringRef, 4> kNames = {"mlir", "llvm", "asm", "obj"};
  const auto *found = llvm::find(kNames, name);
  if (found == kNames.end())
    return unknownName("output kind", name, kNames);
  return OutputKind(found - kNames.begin());
}

Error ulpine::checkLLVMVersion(const CompileOptions &options) {
  int64_t version = options.llvmVersion;
  std::string got = "got LLVM version " + std::to_string(version);
  if (version < kOldestLLVMVersion || version > kNewestLLVMVersion)
    return llvm::createStringError(got + "; needs " +
                                   Twine(kOldestLLVMVersion) + " to " +
                                   Twine(kNewestLLVMVersion));
  if (version != kOwnLLVMVersion && options.output != OutputKind::LLVM)
    return llvm::createStringError(got + "; needs the output kind llvm for it");
  return Error::success();
}

Error ulpine::resolveSymbols(Module &module, const Target &target,
                             const CompileOptions &options) {
  if (Error error = rejectForeignCode(module, target))
    return error;
  if (!options.library || options.libraryPath.empty())
    return Error::success();
  return linkVendorBitcode(module, *options.library, options.libraryPath,
                           target);
}

Expected<std::string> ulpine::emitOutput(Module &module, const Backend &backend,
                                         const CompileOptions &options,
                                         raw_ostream &warnings) {
  if (options.output == OutputKind::LLVM) {
    expandCasts(module, backend.getTarget());
    return printForLLVM(module, options.llvmVersion);
  }
  if (options.output == OutputKind::Assembly)
    return backend.emitAssembly(module);
  if (backend.getTarget().kind != Target::Kind::Nvidia || findPtxas())
    return backend.emitObject(module);
  WithColor::warning(warnings)
      << "ptxas was not found, so the output is PTX, not a cubin\n";
  return backend.emitAssembly(module);
}

Expected<std::string> ulpine::compile(std::unique_ptr<MemoryBuffer> source,
                                      const CompileOptions &options,
                                      raw_ostream &diagnostics) {
  if (Error error = checkNesting(*source))
    return error;
  return isLLVMInput(*source)
             ? compileLLVM(*source, options, diagnostics)
             : compileMLIR(std::move(source), options, diagnostics);
}
