// A constant operand leaves just the simpler operation. A logarithm would take
// its operand's bits apart.
// RUN: ulpine-opt %s --ulpine-expand=target=x86-64-v3 | FileCheck %s --implicit-check-not=arith.bitcast
// RUN: ulpine compile %s --target gfx942 --emit mlir | FileCheck %s --check-prefix=AMD --implicit-check-not=scf.if
// AMD: llvm.intr.fma(%arg0, %arg0

// CHECK-LABEL: @square
// CHECK: math.fma %arg0, %arg0
func.func @square(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = math.powf %x, %two : f32
  return %y : f32
}

// CHECK-LABEL: @same
// CHECK: return %arg0
func.func @same(%x: vector<4xf64>) -> vector<4xf64> {
  %one = arith.constant dense<1.0> : vector<4xf64>
  %y = math.powf %x, %one : vector<4xf64>
  return %y : vector<4xf64>
}

// CHECK-LABEL: @inverse
// CHECK: arith.divf
func.func @inverse(%x: vector<4xf32>) -> vector<4xf32> {
  %n = arith.constant -1 : i32
  %lanes = vector.broadcast %n : i32 to vector<4xi32>
  %y = math.fpowi %x, %lanes : vector<4xf32>, vector<4xi32>
  return %y : vector<4xf32>
}

// CHECK-LABEL: @root
// CHECK: math.sqrt
func.func @root(%x: tensor<8xf32>) -> tensor<8xf32> {
  %half = arith.constant dense<0.5> : tensor<8xf32>
  %y = math.powf %x, %half : tensor<8xf32>
  return %y : tensor<8xf32>
}
