//===- Files.cpp - Writes an output file ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Backend/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

static std::error_code writeAll(raw_fd_ostream &os, StringRef contents) {
  (os << contents).flush();
  std::error_code code = os.error();
  os.clear_error();
  return code;
}

static Error writeInPlace(StringRef path, StringRef contents) {
  std::error_code code;
  raw_fd_ostream os(path, code);
  if (!code)
    code = writeAll(os, contents);
  return code ? createFileError(path, code) : Error::success();
}

/// Renames a new file to `path`, with the mode and the owner of the `old` one.
static Error replaceFile(StringRef path, const sys::fs::file_status &old,
                         StringRef contents) {
  Expected<sys::fs::TempFile> file = sys::fs::TempFile::create(
      path + ".temp-%%%%%%", sys::fs::owner_read | sys::fs::owner_write);
  if (!file ||
      sys::fs::changeFileOwnership(file->FD, old.getUser(), old.getGroup())) {
    consumeError(file ? file->discard() : file.takeError());
    return writeInPlace(path, contents);
  }
  raw_fd_ostream os(file->FD, /*shouldClose=*/false);
  std::error_code code = writeAll(os, contents);
  if (!code)
    code = sys::fs::setPermissions(file->FD, old.permissions());
  return code ? joinErrors(createFileError(path, code), file->discard())
              : file->keep(path);
}

Error ulpine::writeOutput(StringRef path, StringRef contents) {
  if (path == "-")
    return writeInPlace(path, contents);
  sys::fs::file_status status;
  if (sys::fs::status(path, status, /*Follow=*/false))
    return writeToOutput(path, [&](raw_ostream &os) {
      os << contents;
      return Error::success();
    });
  // A rename would part hard links, and pass over a lack of permission.
  SmallString<128> real;
  if (sys::fs::status(path, status) || !sys::fs::is_regular_file(status) ||
      status.getLinkCount() != 1 || !sys::fs::can_write(path) ||
      sys::fs::real_path(path, real))
    return writeInPlace(path, contents);
  return replaceFile(real, status, contents);
}

Error ulpine::checkNotAnInput(StringRef output, ArrayRef<StringRef> inputs) {
  if (output == "-" || !sys::fs::is_regular_file(output))
    return Error::success();
  for (StringRef input : inputs)
    if (sys::fs::equivalent(input == "-" ? "/dev/stdin" : input, output))
      return createStringError("the output '" + output +
                               "' is also an input; name another file");
  return Error::success();
}
