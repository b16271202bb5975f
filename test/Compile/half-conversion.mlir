// AMD must not merge the last f32 op with the conversion, which would lose -0.
// RUN: ulpine compile %s --target gfx942 | FileCheck %s --implicit-check-not=v_fma_mixlo --implicit-check-not=v_fma_mixhi
// RUN: ulpine compile %s --target gfx1100 | FileCheck %s --implicit-check-not=v_fma_mixlo --implicit-check-not=v_fma_mixhi
// CHECK: v_cvt_f16_f32

func.func @f(%x: f16, %y: vector<2xf16>) -> (f16, f16, vector<2xf16>) {
  %0 = ulpine.silu %x : f16
  %1 = ulpine.hypot %0, %x : f16
  %2 = math.log %y : vector<2xf16>
  return %0, %1, %2 : f16, f16, vector<2xf16>
}
