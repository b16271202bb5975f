// RUN: ulpine-opt %s --split-input-file --ulpine-expand=target=sm_90 | mlir-opt --split-input-file | FileCheck %s --implicit-check-not=math.
// RUN: ulpine compile %s --target x86-64-v3 --emit obj | llvm-nm --undefined-only - | not grep -vE "malloc|free|memcpy"
// CHECK: tensor.empty(%{{.*}}) : tensor<?xf32>
// CHECK: tensor.empty(%{{.*}}) : tensor<?x2xf32>

// Static and dynamic tensors must expand to valid IR: no crash, no dynamic-shaped constant.
func.func @up(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = math.ceil %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
func.func @hyp(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %r = math.sinh %x : tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
