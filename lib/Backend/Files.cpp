//===- Files.cpp - Writes an output file ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Backend/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

Error ulpine::writeOutput(StringRef path, StringRef contents) {
  SmallString<128> real = path;
  sys::fs::file_status status;
  bool isNew = bool(sys::fs::status(path, status, /*Follow=*/false));
  if (path != "-" && (isNew || (sys::fs::is_regular_file(path) &&
                                !sys::fs::real_path(path, real))))
    return writeToOutput(real, [&](raw_ostream &os) {
      os << contents;
      return Error::success();
    });
  std::error_code code;
  raw_fd_ostream os(path, code);
  if (!code) {
    (os << contents).flush();
    code = os.error();
    os.clear_error();
  }
  return code ? createFileError(path, code) : Error::success();
}
