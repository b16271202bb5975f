//===- CertificateStore.cpp - A folder of certificates --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Check/CertificateStore.h"
#include "ulpine/Backend/Files.h"
#include "ulpine/Catalog/Catalog.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace ulpine;

static std::string pathOf(llvm::StringRef folder, const Format &format) {
  return (folder + "/" + format.name + ".json").str();
}

llvm::Expected<std::vector<Certificate>>
ulpine::loadCertificates(llvm::StringRef folder, const Format &format) {
  std::string path = pathOf(folder, format);
  if (!llvm::sys::fs::exists(path))
    return std::vector<Certificate>();
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::createFileError(path, file.getError());
  auto certificates = parseCertificates((*file)->getBuffer());
  if (!certificates)
    return llvm::createFileError(path, certificates.takeError());
  return certificates;
}

llvm::Error ulpine::storeCertificate(llvm::StringRef folder,
                                     const Function &function,
                                     const Format &format,
                                     const Certificate &certificate) {
  auto certificates = loadCertificates(folder, format);
  if (!certificates)
    return certificates.takeError();
  // Those of recipes that no longer exist go too.
  std::vector<const Recipe *> recipes = listRecipes(function, format);
  llvm::erase_if(*certificates, [&](const Certificate &old) {
    return old.function == certificate.function &&
           (old.recipe == certificate.recipe ||
            llvm::none_of(recipes, [&](const Recipe *recipe) {
              return recipe->variant.name() == old.recipe;
            }));
  });
  certificates->push_back(certificate);
  llvm::sort(*certificates, [](const Certificate &a, const Certificate &b) {
    return std::tie(a.function, a.recipe) < std::tie(b.function, b.recipe);
  });

  if (std::error_code code = llvm::sys::fs::create_directories(folder))
    return llvm::createFileError(folder, code);
  std::string text;
  llvm::raw_string_ostream os(text);
  printCertificates(*certificates, os);
  return writeOutput(pathOf(folder, format), text);
}
