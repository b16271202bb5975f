// RUN: ulpine-opt %s --ulpine-expand=target=x86-64-v3 | FileCheck %s --check-prefixes=CHECK,CPU
// RUN: ulpine-opt %s --ulpine-expand=target=gfx942 | FileCheck %s --check-prefixes=CHECK,AMD
// RUN: ulpine-opt %s --ulpine-expand=target=sm_90 | FileCheck %s --check-prefixes=CHECK,NVIDIA

// A CPU takes a shortcut, with one branch for all lanes. A GPU does not.
// CHECK-LABEL: @exp
// CPU: math.fma
// CPU: vector.reduction <or>
// CPU: scf.if
// AMD-NOT: scf.if
// AMD: llvm.ldexp
// NVIDIA-NOT: scf.if
// NVIDIA: llvm.intr.fma
// CHECK-NOT: math.exp
func.func @exp(%x: vector<8xf32>) -> vector<8xf32> {
  %y = math.exp %x : vector<8xf32>
  return %y : vector<8xf32>
}

// A huge angle is a branch everywhere.
// CHECK-LABEL: @sin
// CHECK: scf.if
func.func @sin(%x: f32) -> f32 {
  %y = math.sin %x : f32
  return %y : f32
}

// Only what the stock conversions would spoil is touched.
// CHECK-LABEL: @stock
// CPU-NEXT: math.sqrt
// CPU-NEXT: math.floor
// AMD-NEXT: math.sqrt
// AMD-NEXT: llvm.floor
// NVIDIA-NEXT: llvm.sqrt
// NVIDIA-NEXT: llvm.floor
// CHECK-NEXT: math.ctpop
func.func @stock(%x: f32, %n: i32) -> (f32, i32) {
  %0 = math.sqrt %x : f32
  %1 = math.floor %0 : f32
  %2 = math.ctpop %n : i32
  return %1, %2 : f32, i32
}

// A constant operand is not folded with the host's libm.
// CHECK-LABEL: @constant
// CHECK: fma
func.func @constant() -> f32 {
  %x = arith.constant 0.3 : f32
  %y = math.tanh %x : f32
  return %y : f32
}
