// RUN: ulpine-opt %s --split-input-file --verify-diagnostics

func.func @integer(%x: i32) {
  // expected-error @+1 {{operand #0 must be floating-point-like}}
  %0 = "ulpine.silu"(%x) : (i32) -> i32
  return
}

// -----

func.func @mixed(%x: f32, %y: f64) {
  // expected-error @+1 {{requires the same type for all operands and results}}
  %0 = "ulpine.hypot"(%x, %y) : (f32, f64) -> f32
  return
}
