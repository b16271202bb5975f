// RUN: ulpine-opt %s --split-input-file --ulpine-to-vendor=library=ocml --verify-diagnostics
// RUN: not ulpine-opt %s --split-input-file --ulpine-to-vendor=library=ocl 2>&1 | grep "unknown library 'ocl'; the nearest are: ocml"
// RUN: not ulpine-opt %s --split-input-file --ulpine-to-vendor 2>&1 | grep "name a library"
// RUN: ulpine-opt %s --split-input-file --ulpine-to-vendor='library=libm keep-unsupported=true' | FileCheck %s
// RUN: not ulpine-opt %s --split-input-file --ulpine-expand 2>&1 | FileCheck %s --check-prefix=ROUTE

// CHECK-LABEL: @scalable
// CHECK: vector.vscale
// CHECK: scf.for
// CHECK: llvm.call @tanhf
func.func @scalable(%x: vector<[4]xf32>) {
  // expected-error @+1 {{cannot lower 'math.tanh' on vector<[4]xf32> to ocml: its lanes cannot be counted}}
  %0 = math.tanh %x : vector<[4]xf32>
  return
}

// -----

func.func private @__ocml_exp_f32(f64) -> f64
func.func @clash(%x: f32) {
  // expected-error @+1 {{the module has its own '__ocml_exp_f32'}}
  %0 = math.exp %x : f32
  return
}

// -----

// ROUTE: cannot expand 'ulpine.bessel_jn' on f32 for the portable target: the function has no inline recipe; lower it with --ulpine-to-vendor=library=libdevice|libm
// CHECK-LABEL: @neither
// CHECK: llvm.call @jnf
// CHECK: math.exp
func.func @neither(%n: i32, %x: f32, %y: f80) {
  // expected-error @+1 {{to ocml: the library lacks it}}
  %0 = ulpine.bessel_jn %n, %x : i32, f32
  // expected-error @+1 {{cannot lower 'math.exp' on f80}}
  %1 = math.exp %y : f80
  return
}
