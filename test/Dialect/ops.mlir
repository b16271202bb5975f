// RUN: ulpine-opt %s | ulpine-opt --emit-bytecode | ulpine-opt | FileCheck %s
// RUN: ulpine-opt %s --inline | FileCheck %s --check-prefix=INLINED

// CHECK-LABEL: @syntax
func.func @syntax(%x: f32, %v: vector<[4]xbf16>, %t: tensor<?xf64>) -> f32 {
  // CHECK: ulpine.sinpi %{{.*}} : f32
  %0 = ulpine.sinpi %x : f32
  // CHECK: ulpine.gelu_tanh %{{.*}} fastmath<nnan> : vector<[4]xbf16>
  %1 = ulpine.gelu_tanh %v fastmath<nnan> : vector<[4]xbf16>
  // CHECK: ulpine.hypot %{{.*}}, %{{.*}} : tensor<?xf64>
  %2 = ulpine.hypot %t, %t : tensor<?xf64>
  // CHECK: %{{.*}}, %{{.*}} = ulpine.sincospi %{{.*}} : f32
  %sin, %cos = ulpine.sincospi %x : f32
  return %0 : f32
}

// INLINED-LABEL: @caller
// INLINED-NEXT: ulpine.sinpi
// INLINED-NEXT: return
func.func @caller(%x: f32, %v: vector<[4]xbf16>, %t: tensor<?xf64>) -> f32 {
  %0 = call @syntax(%x, %v, %t) : (f32, vector<[4]xbf16>, tensor<?xf64>) -> f32
  return %0 : f32
}
