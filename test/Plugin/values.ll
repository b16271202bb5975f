; Constant operands let the optimiser evaluate the expansions.
; RUN: opt -load-pass-plugin=%llvm-plugin -passes='default<O2>' -mtriple=nvptx64 -S %s | FileCheck %s

; CHECK-LABEL: @negativeBase
; CHECK: ret float -8.0
define float @negativeBase() {
  %y = call float @llvm.pow.f32(float -2.0, float 3.0)
  ret float %y
}

; CHECK-LABEL: @highWord
; CHECK: ret i32 -2
define i32 @highWord() {
  %y = call i32 @__nv_mulhi(i32 -1073741824, i32 8)
  ret i32 %y
}

; CHECK-LABEL: @throughPointer
; CHECK: store i32 4
; CHECK: ret double 7.5{{0*}}e-01
define double @throughPointer(ptr %exponent) {
  %y = call double @__nv_frexp(double 12.0, ptr %exponent)
  ret double %y
}

; CHECK-LABEL: @brainFloat
; CHECK: ret bfloat 0xRBE00
define bfloat @brainFloat() {
  %y = call bfloat @llvm.powi(bfloat -2.0, i32 -3)
  ret bfloat %y
}

declare i32 @__nv_mulhi(i32, i32)
declare double @__nv_frexp(double, ptr)
