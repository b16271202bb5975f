; A product and a sum that are each rounded to nearest stay two operations.
; RUN: ulpine compile %s --target x86-64-v3 --emit llvm | llc -fp-contract=fast | FileCheck %s
; CHECK-LABEL: product:
; CHECK: vmulss
; CHECK: vaddss
; CHECK-LABEL: sum:
; CHECK: vmulsd
; CHECK: vaddsd

declare float @__nv_fmul_rn(float, float)
declare double @__nv_dadd_rn(double, double)

define float @product(float %a, float %b, float %c) {
  %p = call contract float @__nv_fmul_rn(float %a, float %b)
  %s = fadd contract float %p, %c
  ret float %s
}

define double @sum(double %a, double %b, double %c) {
  %p = fmul contract double %a, %b
  %s = call contract double @__nv_dadd_rn(double %p, double %c)
  ret double %s
}
