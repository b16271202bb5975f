//===- Module.cpp - ulpine._core ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#ifdef ULPINE_HAS_COMMAND
#include "CommandLine.h"
#endif

#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/JSON.h"

#include <mutex>

using namespace ulpine::python;
using llvm::CrashRecoveryContext;

std::string ulpine::python::toUTF8(const std::string &text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

static void leaveJob(void *problem, const char *reason, bool) {
  *static_cast<std::string *>(problem) = reason;
  if (CrashRecoveryContext *job = CrashRecoveryContext::GetCurrent())
    job->HandleExit(1);
}

void ulpine::python::runCompiler(llvm::function_ref<void()> job,
                                 size_t inputBytes) {
  constexpr size_t kLeastStack = 16 << 20, kMostStack = 1 << 30;
  constexpr size_t kStackPerByte = 1024;
  // The handlers below belong to the whole process, as do LLD's options.
  static std::mutex mutex;
  nanobind::gil_scoped_release release;
  std::scoped_lock lock(mutex);
  std::string problem = "it crashed";
  llvm::ScopedFatalErrorHandler handler(leaveJob, &problem);
  CrashRecoveryContext::Enable();
  bool hasFinished = CrashRecoveryContext().RunSafelyOnThread(
      job, std::min(kLeastStack + kStackPerByte * inputBytes, kMostStack));
  CrashRecoveryContext::Disable();
  if (!hasFinished)
    throw Failure("LLVM cannot compile this: " + toUTF8(problem));
}

static int
runCommand([[maybe_unused]] const std::vector<nanobind::bytes> &words) {
#ifdef ULPINE_HAS_COMMAND
  std::vector<char *> arguments;
  for (const nanobind::bytes &word : words)
    arguments.push_back(const_cast<char *>(word.c_str()));
  arguments.push_back(nullptr);
  return ulpine::runCommandLine(int(words.size()), arguments.data());
#else
  throw Failure("this package was built without MPFR, so it has no command; "
                "install libmpfr-dev and pkg-config, and build it again");
#endif
}

NB_MODULE(_core, module) {
  module.attr("__version__") = ULPINE_VERSION;
  nanobind::exception<Failure> error(module, "Error", PyExc_ValueError);
  error.attr("__module__") = "ulpine";
  error.attr("__doc__") = "A wrong kernel, argument or input text.";
  module.def("run_command", runCommand);
  bindBuilding(module);
  bindRunning(module);
}
