//===- PluginLoop.cpp - A plain C loop, through clang and the plugin ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PluginLoop.h"

#include "ulpine/Emit/CEmitter.h"

#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

using namespace llvm;

static constexpr const char *kLoop = R"c(#include <math.h>
void loop({0} *const *arrays, unsigned long count) {{
  const {0} *x = arrays[0], *y = arrays[1];
  {0} *out = arrays[{1}];
  for (unsigned long i = 0; i < count; ++i)
    out[i] = {2}{3}({4});
}
)c";

Expected<ulpine::ArrayLoop>
ulpine::compilePluginLoop(const Function &function, const Format &format,
                          const BenchOptions &options) {
  if (!isCoreFunction(function))
    return createStringError("--plugin times the core functions only, and '" +
                             function.name + "' is not one");
  SmallString<128> source;
  if (std::error_code code =
          sys::fs::createTemporaryFile("ulpine", "c", source))
    return errorCodeToError(code);
  std::string library = (source + ".so").str();
  FileRemover removeSource(source), removeLibrary(library);
  if (Error error = writeToOutput(source, [&](raw_ostream &os) {
        os << formatv(kLoop, toCType(format.carrier()), function.numOperands(),
                      function.name, &format == &kF32 ? "f" : "",
                      function.numOperands() == 1 ? "x[i]" : "x[i], y[i]");
        return Error::success();
      }))
    return error;

  std::string processor =
      (options.target.kind == Target::Kind::X86 ? "-march=" : "-mcpu=") +
      options.target.name;
  std::string plugin = "-fpass-plugin=" + options.pluginPath;
  std::string passOptions = "-ulpine-options=" + options.passOptions;
  // Without libm, a call that was not expanded fails to link.
  if (sys::ExecuteAndWait(ULPINE_CLANG,
                          {ULPINE_CLANG, "-O2", processor, "-fno-math-errno",
                           plugin, "-mllvm", passOptions, "-shared", "-fPIC",
                           "-Wl,--no-undefined", source, "-o", library}) != 0)
    return createStringError(ULPINE_CLANG
                             " could not compile a loop with the plugin");
  std::string problem;
  void *entry =
      sys::DynamicLibrary::getPermanentLibrary(library.c_str(), &problem)
          .getAddressOfSymbol("loop");
  if (!entry)
    return createStringError(problem);
  return ArrayLoop::at(entry);
}
