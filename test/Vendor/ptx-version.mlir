// REQUIRES: libdevice, ptxas
// RUN: ulpine compile %s --target sm_75 --math libdevice --math-path %libdevice --emit obj -o %t
// RUN: ulpine compile %s --target sm_75 --math libdevice --math-path %libdevice | FileCheck %s
// RUN: ulpine compile %s --target sm_70 --math libdevice --math-path %libdevice | not grep tanh.approx

// CHECK: .version 7.0
// CHECK: tanh.approx
func.func @f(%x: f32) -> f32 {
  %y = math.tanh %x fastmath<afn> : f32
  return %y : f32
}
