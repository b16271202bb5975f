//===- softcap.cpp - Builds a kernel, runs it, and emits it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Kernels/Builder.h"
#include "ulpine/Kernels/Running.h"

#include <iostream>

using namespace ulpine::kernels;

static llvm::Expected<Kernel> buildSoftcap(const Options &options) {
  Builder builder("softcap", options);
  Expr x = builder.input("x"), cap = builder.scalar("cap");
  builder.output(cap * tanh(x / cap));
  return builder.build();
}

int main() {
  llvm::ExitOnError check("softcap: ");
  std::vector<float> x = {-1000, 0, 30}, y(3);
  CpuKernel kernel = check(CpuKernel::load(check(buildSoftcap({}))));
  check(kernel.run({viewOf(x), 30.0, viewOf(y)}));
  std::cout << y[0] << ' ' << y[1] << ' ' << y[2] << '\n';

  Kernel forGpu = check(buildSoftcap({.type = "bf16", .target = "sm_90"}));
  std::cout << check(forGpu.emit("asm"));
}
