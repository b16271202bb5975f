; RUN: ulpine compile %s --emit llvm 2>%t.log | FileCheck %s
; RUN: grep "the call of 'tanhf' in 'f' is not raised: it is marked nobuiltin" %t.log
; RUN: llvm-as %s -o %t.bc && ulpine compile %t.bc --emit llvm | FileCheck %s
; RUN: ulpine compile - --emit llvm < %s | FileCheck %s
; CHECK-NOT: call {{.*}}@tanhf
; CHECK: call float @tanhf({{.*}}) #[[KEPT:[0-9]+]]
; CHECK-NOT: call {{.*}}@{{tanhf|llvm.exp|__nv}}
; CHECK: attributes #[[KEPT]] = { nobuiltin

; RUN: ulpine compile %s --math libm --emit llvm | FileCheck %s --check-prefix=LIBM
; LIBM: call float @erff(

; RUN: not ulpine compile %s --math ocml --target sm_90 2>&1 | FileCheck %s --check-prefix=MISMATCH
; MISMATCH: error: ocml does not run on sm_90; use --math libdevice or --math inline
; RUN: not ulpine compile %s --math ocml --math-path %t.bc --target gfx942 2>&1 | FileCheck %s --check-prefix=WRONG-FILE
; WRONG-FILE: error: '{{.*}}' is not ocml
; RUN: echo 'define oops' > %t.ll && not ulpine compile %t.ll 2>&1 | FileCheck %s --check-prefix=SYNTAX
; SYNTAX: .ll:1:8: error:

declare float @tanhf(float)
declare float @__nv_erff(float)

define float @f(float %x) {
  %a = call float @tanhf(float %x)
  %b = call float @tanhf(float %a) nobuiltin
  %c = call float @llvm.exp.f32(float %b)
  %d = call float @__nv_erff(float %c)
  ret float %d
}
