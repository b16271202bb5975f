//===- ulpine-tune.cpp - Prints the narrow formats' tunings ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Tune/Tuner.h"

#include "llvm/Support/InitLLVM.h"

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  ulpine::printAllTunings(llvm::outs());
  return 0;
}
