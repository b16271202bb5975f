//===- PythonPackages.cpp - Vendors' files that pip has installed ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Runtime/PythonPackages.h"

#include "llvm/ADT/StringExtras.h"

#include <glob.h>
#include <mutex>

using namespace llvm;

static std::mutex packageFoldersMutex;
static std::vector<std::string> packageFolders;

void ulpine::setPackageFolders(std::vector<std::string> folders) {
  std::scoped_lock lock(packageFoldersMutex);
  packageFolders = std::move(folders);
}

static std::string escapeForGlob(StringRef path) {
  std::string escaped;
  for (char letter : path) {
    if (StringRef("*?[\\").contains(letter))
      escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::vector<std::string> ulpine::findInPackages(StringRef pattern) {
  SmallVector<StringRef> folders = {std::getenv("ULPINE_SITE_PACKAGES")};
  std::scoped_lock lock(packageFoldersMutex);
  folders.append(packageFolders.begin(), packageFolders.end());
  std::vector<std::string> found;
  for (StringRef folder : folders) {
    if (folder.empty())
      continue;
    glob_t matches{};
    std::string whole = escapeForGlob(folder) + "/" + pattern.str();
    if (glob(whole.c_str(), 0, nullptr, &matches) == 0)
      found.insert(found.end(), matches.gl_pathv,
                   matches.gl_pathv + matches.gl_pathc);
    globfree(&matches);
  }
  return found;
}
