// RUN: ulpine-opt %s --ulpine-expand --transform-interpreter | FileCheck %s

// The body has selects in place of branches, so it vectorises.
// CHECK-LABEL: @sin
// CHECK-NOT: linalg.generic
// CHECK-NOT: scf.if
// CHECK: math.fma {{.*}} : vector<16xf32>
module attributes {transform.with_named_sequence} {
  func.func @sin(%x: tensor<16xf32>) -> tensor<16xf32> {
    %y = math.sin %x : tensor<16xf32>
    return %y : tensor<16xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %generic : !transform.any_op
    transform.yield
  }
}
