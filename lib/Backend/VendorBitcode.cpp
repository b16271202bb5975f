//===- VendorBitcode.cpp - Links libdevice or OCML ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Backend/VendorBitcode.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/TargetParser/TargetParser.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;
using ulpine::Library;

std::string ulpine::findVendorFile(Library library, StringRef path) {
  if (!sys::fs::is_directory(path))
    return path.str();
  return (path + (library == Library::Ocml ? "/ocml.bc" : "/libdevice.10.bc"))
      .str();
}

Expected<std::unique_ptr<Module>>
ulpine::readVendorBitcode(Library library, StringRef path,
                          LLVMContext &context) {
  bool isOcml = library == Library::Ocml;
  std::string file = findVendorFile(library, path);
  ErrorOr<std::unique_ptr<MemoryBuffer>> buffer = MemoryBuffer::getFile(file);
  if (!buffer)
    return createFileError(file, buffer.getError());
  Expected<std::unique_ptr<Module>> module =
      parseBitcodeFile(**buffer, context);
  if (!module)
    return createFileError(file, module.takeError());
  if (!(*module)->getFunction(isOcml ? "__ocml_sin_f32" : "__nv_sinf"))
    return createStringError("'" + file + "' is not " + nameOf(library));
  return module;
}

/// OCML reads its settings from constants that ROCm links from other files.
static void defineOcmlSettings(Module &ocml, const ulpine::Target &target) {
  AMDGPU::IsaVersion isa = AMDGPU::getIsaVersion(target.name);
  const std::array<std::pair<StringRef, unsigned>, 5> settings = {{
      {"__oclc_ISA_version", isa.Major * 1000 + isa.Minor * 100 + isa.Stepping},
      {"__oclc_correctly_rounded_sqrt32", 1},
      {"__oclc_daz_opt", 0},
      {"__oclc_finite_only_opt", 0},
      {"__oclc_unsafe_math_opt", 0},
  }};
  for (auto [name, value] : settings) {
    if (GlobalVariable *setting = ocml.getNamedGlobal(name)) {
      setting->setInitializer(ConstantInt::get(setting->getValueType(), value));
      setting->setLinkage(GlobalValue::InternalLinkage);
    }
  }
}

/// Asks for nvcc's defaults. LLVM would answer 0, and get approximate roots.
static void answerLibdeviceQueries(Module &libdevice) {
  Function *reflect = libdevice.getFunction("__nvvm_reflect");
  if (!reflect)
    return;
  for (User *user : make_early_inc_range(reflect->users())) {
    auto *call = dyn_cast<CallInst>(user);
    StringRef query;
    if (call &&
        getConstantStringInfo(call->getArgOperand(0)->stripPointerCasts(),
                              query) &&
        query.starts_with("__CUDA_PREC_")) {
      call->replaceAllUsesWith(ConstantInt::get(call->getType(), 1));
      call->eraseFromParent();
    }
  }
}

/// Its inline PTX has tanh.approx, of PTX 7.0. From sm_80 on, LLVM asks for
/// that.
static void requirePtxOfLibdevice(Module &module,
                                  const ulpine::Target &target) {
  if (target.name != "sm_75")
    return;
  for (llvm::Function &function : module)
    if (!function.isDeclaration() &&
        !function.hasFnAttribute("target-features"))
      function.addFnAttr("target-features", "+ptx70");
}

Error ulpine::linkVendorBitcode(Module &module, Library library, StringRef path,
                                const Target &target) {
  Expected<std::unique_ptr<Module>> bitcode =
      readVendorBitcode(library, path, module.getContext());
  if (!bitcode)
    return bitcode.takeError();
  if (library == Library::Ocml)
    defineOcmlSettings(**bitcode, target);
  else
    answerLibdeviceQueries(**bitcode);
  for (llvm::Function &routine : **bitcode)
    routine.removeFnAttr("target-cpu");
  (*bitcode)->setTargetTriple(module.getTargetTriple());
  (*bitcode)->setDataLayout(module.getDataLayout());

  bool failed = Linker::linkModules(
      module, std::move(*bitcode), Linker::LinkOnlyNeeded,
      [](Module &linked, const StringSet<> &added) {
        internalizeModule(linked, [&](const GlobalValue &symbol) {
          return !added.contains(symbol.getName());
        });
      });
  requirePtxOfLibdevice(module, target);
  return failed ? createStringError("cannot link '" + path + "'")
                : Error::success();
}
