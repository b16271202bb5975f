// RUN: ulpine-opt %s --ulpine-expand=target=gfx942 --verify-diagnostics

// Nothing is half done, and an existing output stays.
// RUN: echo precious > %t
// RUN: not ulpine-opt %s --ulpine-expand=target=gfx942 -o %t --mlir-print-ir-after-failure 2>&1 | FileCheck %s --check-prefix=UNTOUCHED
// RUN: grep precious %t
// UNTOUCHED: IR Dump After
// UNTOUCHED: math.tanh

// RUN: ulpine-opt %s --ulpine-expand='target=gfx942 keep-unsupported=true' 2>%t.log | FileCheck %s --check-prefix=KEPT
// RUN: grep 'warning: cannot expand' %t.log | count 5
// KEPT-NOT: math.tanh
// KEPT: math.exp {{.*}} : f80

func.func @f(%ok: f32, %a: f80, %b: vector<2xf128>, %c: tf32, %d: vector<[4]xf32>, %e: tensor<*xf32>) {
  %0 = math.tanh %ok : f32
  // expected-error @+1 {{cannot expand 'math.exp' on f80 for gfx942: there are recipes for f64, f32, f16, bf16 and the f8, f6 and f4 types only; convert the operands}}
  %1 = math.exp %a : f80
  // expected-error @+1 {{cannot expand 'ulpine.sinpi' on vector<2xf128> for gfx942}}
  %2 = ulpine.sinpi %b : vector<2xf128>
  // expected-error @+1 {{cannot expand 'math.sqrt' on tf32}}
  %3 = math.sqrt %c : tf32
  // expected-error @+1 {{the target has no scalable vectors}}
  %4 = math.log %d : vector<[4]xf32>
  // expected-error @+1 {{only vectors and ranked tensors have known lanes}}
  %5 = math.log %e : tensor<*xf32>
  return
}
