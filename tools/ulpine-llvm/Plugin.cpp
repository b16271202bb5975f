//===- Plugin.cpp - Ulpine as a plugin for opt and clang ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/LLVMPasses/Passes.h"

#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

static llvm::cl::opt<std::string> defaultOptions(
    "ulpine-options", llvm::cl::value_desc("max-ulp=4;denormals=flush"),
    llvm::cl::desc("The options of ulpine-expand in the default pipelines"));

extern "C" LLVM_ATTRIBUTE_WEAK llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Ulpine", ULPINE_VERSION,
          [](llvm::PassBuilder &builder) {
            ulpine::registerLLVMPasses(builder, defaultOptions);
          }};
}
