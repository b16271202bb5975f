; RUN: opt -load-pass-plugin=%llvm-plugin -passes=ulpine-expand -mtriple=nvptx64 -mcpu=sm_90 %s | llc -o %t && grep fma.rn %t && not grep -E "call|extern|approx" %t
; RUN: ulpine compile %s --target sm_90 -o %t && grep fma.rn %t && not grep -E "call|extern|approx" %t

; Must compile for nvptx64 with no libdevice and no undefined symbol left.
define float @decay(float %t) {
  %r = call float @llvm.exp.f32(float %t)
  ret float %r
}
