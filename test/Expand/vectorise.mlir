// RUN: ulpine-opt %s --ulpine-expand=target=gfx942 | mlir-opt --transform-interpreter | FileCheck %s
// RUN: ulpine-opt %s --ulpine-expand="target=sm_90 max-ulp=4" | mlir-opt --transform-interpreter | FileCheck %s
// RUN: ulpine-opt %s --ulpine-expand=target=x86-64-v3 | mlir-opt --transform-interpreter | FileCheck %s

// CHECK-NOT: = linalg.generic
// CHECK: math.fma {{.*}} vector<8xf32>
// CHECK-NOT: = linalg.generic
#same = affine_map<(i) -> (i)>
module attributes {transform.with_named_sequence} {
  func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
    %r = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
        ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) {
    ^bb0(%a: f32, %o: f32):
      %e = math.exp %a : f32
      %s = math.sin %e : f32
      linalg.yield %s : f32
    } -> tensor<8xf32>
    %t = linalg.tanh ins(%r : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
    return %t : tensor<8xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %g : !transform.any_op
    transform.yield
  }
}
