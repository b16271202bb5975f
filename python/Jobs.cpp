//===- Jobs.cpp - Runs the compiler for Python ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Jobs.h"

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
