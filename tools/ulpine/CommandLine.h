//===- CommandLine.h - The whole of the `ulpine` command ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_TOOLS_ULPINE_COMMANDLINE_H
#define ULPINE_TOOLS_ULPINE_COMMANDLINE_H

namespace ulpine {

/// Returns the exit code. It takes over the process: call it once, and exit.
int runCommandLine(int argc, char **argv);

} // namespace ulpine

#endif // ULPINE_TOOLS_ULPINE_COMMANDLINE_H
