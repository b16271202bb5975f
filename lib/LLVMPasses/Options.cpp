//===- Options.cpp - The options of ulpine-expand -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Catalog/UnknownName.h"
#include "ulpine/LLVMPasses/Passes.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using ulpine::LLVMExpandOptions;

static Error parseFlag(StringRef name, StringRef value, bool &flag) {
  flag = value != "false";
  if (is_contained({"", "true", "false"}, value))
    return Error::success();
  return createStringError(name + " is true or false, not '" + value + "'");
}

static Error parseOption(StringRef name, StringRef value,
                         LLVMExpandOptions &options) {
  if (name == "target")
    return ulpine::Target::parse(value).moveInto(options.target);
  if (name == "reproducible")
    return parseFlag(name, value, options.budget.reproducible);
  if (name == "denormals")
    return ulpine::parseDenormals(value).moveInto(
        options.budget.flushesDenormals);
  if (name == "keep-unsupported")
    return parseFlag(name, value, options.keepsUnsupported);
  if (name == "ignore-errno")
    return parseFlag(name, value, options.ignoresErrno);
  if (name == "set-errno")
    return parseFlag(name, value, options.setsErrno);
  if (name == "assume-c23")
    return parseFlag(name, value, options.assumesC23);
  if (name == "require-all")
    return parseFlag(name, value, options.requiresAll);
  // A comma would end the pass in LLVM's pipeline syntax.
  if (name == "ops")
    return ulpine::OpFilter::parse(to_vector_of<std::string>(split(value, '+')))
        .moveInto(options.filter);
  if (name != "max-ulp")
    return ulpine::unknownName("option", name,
                               {"target", "max-ulp", "reproducible",
                                "denormals", "ops", "keep-unsupported",
                                "ignore-errno", "set-errno", "assume-c23",
                                "require-all"});
  double bound = 0;
  if (value.getAsDouble(bound))
    return createStringError("max-ulp must be a number of at least 0, not '" +
                             value + "'");
  return ulpine::parseMaxUlp(bound).moveInto(options.budget.maxUlp);
}

Expected<LLVMExpandOptions> LLVMExpandOptions::parse(StringRef text) {
  LLVMExpandOptions options;
  SmallVector<StringRef> words;
  SplitString(text, words, "; ");
  for (StringRef word : words)
    if (Error error =
            parseOption(word.split('=').first, word.split('=').second, options))
      return error;
  return options;
}
