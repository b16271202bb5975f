//===- VendorFiles.cpp - Finds what the benchmarks need on disk -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VendorFiles.h"

#include "Commands.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm::sys;

std::string ulpine::besideThisProgram(llvm::StringRef relativePath) {
  std::string program = fs::getMainExecutable("ulpine", &benchCommand);
  return (path::parent_path(program) + "/" + relativePath).str();
}

llvm::Expected<std::string> ulpine::findBitcode(bool isAmd) {
  std::string packages = Process::GetEnv("ULPINE_SITE_PACKAGES").value_or("");
  std::vector<std::string> places = {
      besideThisProgram("../vendor/libdevice.bc"),
      Process::GetEnv("CUDA_HOME").value_or("/usr/local/cuda") +
          "/nvvm/libdevice",
      packages + "/nvidia/cu13/nvvm/libdevice",
      packages + "/triton/backends/nvidia/lib"};
  if (isAmd)
    places = {besideThisProgram("../vendor/ocml.bc"),
              Process::GetEnv("ROCM_PATH").value_or("/opt/rocm") +
                  "/amdgcn/bitcode",
              packages + "/triton/backends/amd/lib"};
  for (const std::string &place : places)
    if (fs::exists(place))
      return place;
  return llvm::createStringError(
      "%s was not found; run scripts/install-vendor-files, or name it with "
      "--vendor-library",
      isAmd ? "OCML" : "libdevice");
}
