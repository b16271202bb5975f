//===- ToolSupport.cpp - What the command lines share ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Driver/ToolSupport.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

char ulpine::AlreadyReported::ID = 0;

Expected<std::unique_ptr<MemoryBuffer>> ulpine::readSource(StringRef path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file =
      MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return createFileError(path, file.getError());
  StringRef text = (*file)->getBuffer();
  std::string converted;
  if (ArrayRef<char> bytes(text.begin(), text.end());
      hasUTF16ByteOrderMark(bytes)) {
    if (!convertUTF16ToUTF8String(bytes, converted))
      return createStringError(
          "'" + path + "' starts as UTF-16 but is not; save it as UTF-8");
    text = converted;
  } else if (!text.consume_front("\xEF\xBB\xBF")) {
    return std::move(*file);
  }
  return MemoryBuffer::getMemBufferCopy(text, (*file)->getBufferIdentifier());
}

bool ulpine::isLLVMInput(MemoryBufferRef source) {
  StringRef name = source.getBufferIdentifier();
  if (identify_magic(source.getBuffer()) == file_magic::bitcode ||
      name.ends_with(".ll") || name.ends_with(".bc"))
    return true;
  return !name.ends_with(".mlir") &&
         Regex("^[ \t]*(define|declare|target (triple|datalayout)) ",
               Regex::Newline)
             .match(source.getBuffer());
}

int ulpine::reportAndGetExitCode(StringRef tool, Error error) {
  int code = error ? 1 : 0;
  handleAllErrors(
      std::move(error), [](const AlreadyReported &) {},
      [&](const ErrorInfoBase &info) {
        WithColor::error(errs(), tool) << info.message() << '\n';
      });
  return code;
}
