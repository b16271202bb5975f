//===- ulpine.cpp - The command as a program ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"

int main(int argc, char **argv) { return ulpine::runCommandLine(argc, argv); }
