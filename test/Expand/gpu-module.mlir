// RUN: ulpine-opt %s --ulpine-expand | FileCheck %s
// RUN: ulpine-opt %s --pass-pipeline='builtin.module(gpu.module(ulpine-expand))' | FileCheck %s

// CHECK-LABEL: @amd
// CHECK: llvm.intr.ldexp
gpu.module @amd [#rocdl.target<chip = "gfx942">] {
  func.func @f(%x: f32) -> f32 {
    %y = math.exp %x : f32
    return %y : f32
  }
}

// With no target, the code must survive either vendor's conversion.
// CHECK-LABEL: @unknown
// CHECK-NOT: math.
// CHECK-NOT: ldexp
gpu.module @unknown {
  func.func @f(%x: f32) -> f32 {
    %y = math.exp %x : f32
    %z = math.sqrt %y : f32
    return %z : f32
  }
}
