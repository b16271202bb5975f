//===- VendorLibrary.cpp - Finds the CUDA driver or the HIP runtime -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VendorLibrary.h"

#include "ulpine/Runtime/PythonPackages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <link.h>

using namespace llvm;

/// By its file's name, since each release has another and a wheel may add a
/// hash.
static std::vector<std::string> findLoadedHip() {
  std::vector<std::string> files;
  auto visit = [](dl_phdr_info *library, size_t, void *found) {
    if (sys::path::filename(library->dlpi_name).starts_with("libamdhip64"))
      static_cast<decltype(files) *>(found)->emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(visit, &files);
  return files;
}

/// Two runtimes in a process know nothing of each other's memory and streams.
/// So a framework's comes first, and then one that a framework would load.
static std::vector<std::string> listHipFiles() {
  std::vector<std::string> files = findLoadedHip();
  if (!files.empty())
    return files;
  for (StringRef package : {"torch", "_rocm_sdk_core*"})
    append_range(
        files, ulpine::findInPackages(package.str() + "/lib/libamdhip64.so*"));
  if (StringRef root = std::getenv("ROCM_PATH"); !root.empty())
    files.push_back(root.str() + "/lib/libamdhip64.so");
  files.insert(files.end(),
               {"libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6",
                "/opt/rocm/lib/libamdhip64.so"});
  return files;
}

Expected<void *> ulpine::loadVendorLibrary(DeviceKind kind) {
  bool isCuda = kind == DeviceKind::Cuda;
  StringRef chosen =
      std::getenv(isCuda ? "ULPINE_CUDA_LIBRARY" : "ULPINE_HIP_LIBRARY");
  std::vector<std::string> files;
  if (!chosen.empty())
    files = {chosen.str()};
  else if (isCuda)
    files = {"libcuda.so.1"};
  else
    files = listHipFiles();
  SmallVector<std::string> reasons;
  for (const std::string &file : files) {
    if (void *library = dlopen(file.c_str(), RTLD_NOW))
      return library;
    reasons.emplace_back(dlerror());
  }
  return createStringError("cannot load %s (%s): %s", files.front().c_str(),
                           isCuda ? "the NVIDIA driver" : "ROCm's HIP runtime",
                           join(reasons, "; ").c_str());
}
