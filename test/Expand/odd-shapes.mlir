// RUN: ulpine-opt %s --ulpine-expand | FileCheck %s --implicit-check-not=math.tanh

// CHECK-LABEL: @tile
// CHECK: math.fma {{.*}} : vector<[4]x[4]xf32>
func.func @tile(%x: vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32> {
  %y = math.tanh %x : vector<[4]x[4]xf32>
  return %y : vector<[4]x[4]xf32>
}

// CHECK-LABEL: @rankZero
// CHECK: linalg.generic
func.func @rankZero(%x: tensor<f16>) -> tensor<f16> {
  %y = math.tanh %x : tensor<f16>
  return %y : tensor<f16>
}

// An affine loop must stay one block.
// CHECK-LABEL: @affine
// CHECK-NOT: scf.if
func.func @affine(%data: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %data[%i] : memref<8xf32>
    %y = math.sin %x : f32
    affine.store %y, %data[%i] : memref<8xf32>
  }
  return
}
