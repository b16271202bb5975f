//===- DeviceLoader.cpp - LLVM IR to a function on a GPU ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Runtime/DeviceLoader.h"

#include "ulpine/Backend/Backend.h"
#include "ulpine/Backend/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

bool ulpine::runsOnDevice(const Target &target, const Device &device) {
  StringRef name = target.name, chip = device.getArchitecture();
  if (target.kind == Target::Kind::Nvidia)
    // A last letter, as in sm_90a, ties the code to its chip.
    return device.getKind() == DeviceKind::Cuda &&
           (isAlpha(name.back()) ? name.drop_back() == chip
                                 : name.compare_numeric(chip) <= 0);
  // The runtime knows which chips a generic target covers.
  return target.kind == Target::Kind::Amd &&
         device.getKind() == DeviceKind::Hip &&
         (name == chip || target.isGeneric());
}

Expected<ulpine::DeviceFunction> ulpine::loadOnDevice(StringRef ir,
                                                      const std::string &entry,
                                                      const Target &target,
                                                      const Device &device) {
  if (StringRef folder = std::getenv("ULPINE_DUMP_DIR"); !folder.empty())
    if (Error error = writeOutput((folder + "/" + entry + ".ll").str(), ir))
      return error;
  LLVMContext context;
  SMDiagnostic problem;
  std::unique_ptr<Module> module = parseAssemblyString(ir, problem, context);
  if (!module)
    return createStringError("invalid LLVM IR: " + problem.getMessage());
  // Every ROCm 6 loads version 5.
  if (target.kind == Target::Kind::Amd && !target.isGeneric() &&
      !module->getModuleFlag(kCodeObjectFlag))
    module->setModuleFlag(Module::Error, kCodeObjectFlag, 500);
  Expected<Backend> backend = Backend::create(target);
  if (!backend)
    return backend.takeError();
  Expected<std::string> image = target.kind == Target::Kind::Nvidia
                                    ? backend->emitAssembly(*module)
                                    : backend->emitObject(*module);
  if (!image)
    return image.takeError();
  return device.load(*image, entry);
}
