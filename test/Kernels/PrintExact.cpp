//===- PrintExact.cpp - Prints the checker's exact values -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Judge/Reference.h"

#include <cstdio>
#include <cstdlib>

/// Takes a function's name, and then its one operand any number of times.
int main(int argc, char **argv) {
  llvm::ExitOnError orExit;
  const ulpine::Function &function = orExit(ulpine::parseFunction(argv[1]));
  for (int i = 2; i < argc; ++i) {
    ulpine::BigFloat x(std::strtod(argv[i], nullptr)), exact;
    ulpine::findReference(function).exact(exact, {x});
    mpfr_printf("%.60Re\n", exact.get());
  }
}
