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

Expected<ulpine::Target> ulpine::findTargetOf(const Device &device) {
  StringRef chip = device.getArchitecture();
  Expected<Target> target = Target::parse(chip);
  if (target || device.getKind() == DeviceKind::Cuda)
    return target;
  // Such as gfx11-generic. The runtime refuses it for a chip outside the
  // family.
  std::optional<Target> generic =
      expectedToOptional(Target::parse(chip.drop_back(2).str() + "-generic"));
  if (!generic)
    return target;
  consumeError(target.takeError());
  return *generic;
}

/// A last letter ties PTX to its chip (sm_90a), or to that and the later ones
/// of its family (sm_100f).
static bool runsOnNvidiaChip(StringRef name, StringRef chip) {
  char letter = name.back();
  if (!isAlpha(letter))
    return name.compare_numeric(chip) <= 0;
  name = name.drop_back();
  // This chip is a family of its own, which CUDA 13 renames to sm_110.
  bool isApart = name == "sm_101" || chip == "sm_101";
  if (letter == 'a' || isApart)
    return name == chip;
  return name.drop_back() == chip.drop_back() && name <= chip;
}

bool ulpine::runsOnDevice(const Target &target, const Device &device) {
  StringRef name = target.name, chip = device.getArchitecture();
  if (target.kind == Target::Kind::Nvidia)
    return device.getKind() == DeviceKind::Cuda && runsOnNvidiaChip(name, chip);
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
