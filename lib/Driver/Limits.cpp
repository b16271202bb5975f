//===- Limits.cpp - Refuses input that is too large -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Driver/Limits.h"

#include "ulpine/Driver/ToolSupport.h"

#include "llvm/BinaryFormat/Magic.h"

using namespace llvm;

Error ulpine::checkNesting(MemoryBufferRef source) {
  StringRef text = source.getBuffer();
  if (identify_magic(text) == file_magic::bitcode ||
      text.starts_with("ML\xefR"))
    return Error::success();
  StringRef comment = isLLVMInput(source) ? ";" : "//";
  unsigned depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at)
        at += text[at] == '\\';
    } else if (text.substr(at).starts_with(comment)) {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (StringRef("})]>").contains(c)) {
      depth -= depth != 0;
    } else if (text.substr(at).starts_with("->") ||
               text.substr(at).starts_with("<=")) {
      ++at;
    } else if (StringRef("{([<").contains(c) && ++depth > kMaxNesting) {
      return createStringError(source.getBufferIdentifier() + ":" +
                               Twine(text.take_front(at).count('\n') + 1) +
                               ": brackets are nested over " +
                               Twine(kMaxNesting) +
                               " deep, which is the limit");
    }
  }
  return Error::success();
}
