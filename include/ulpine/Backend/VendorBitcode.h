//===- VendorBitcode.h - Links libdevice or OCML --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_BACKEND_VENDORBITCODE_H
#define ULPINE_BACKEND_VENDORBITCODE_H

#include "ulpine/Catalog/Target.h"
#include "ulpine/Vendor/Routines.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace ulpine {

/// The library's file in the folder `path`, or else `path` itself.
std::string findVendorFile(Library library, llvm::StringRef path);

/// The math library that runs on `target`.
inline Library libraryOf(const Target &target) {
  return target.isCpu()                     ? Library::Libm
         : target.kind == Target::Kind::Amd ? Library::Ocml
                                            : Library::Libdevice;
}

/// Reads the library from `path`: its bitcode file, or the folder that has it.
llvm::Expected<std::unique_ptr<llvm::Module>>
readVendorBitcode(Library library, llvm::StringRef path,
                  llvm::LLVMContext &context);

/// Links what `module` needs of the library, set up for IEEE results.
llvm::Error linkVendorBitcode(llvm::Module &module, Library library,
                              llvm::StringRef path, const Target &target);

} // namespace ulpine

#endif // ULPINE_BACKEND_VENDORBITCODE_H
