; DEFINE: %{opt} = opt -load-pass-plugin=%llvm-plugin -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -pass-remarks=ulpine-expand -disable-output %s
; RUN: %{opt} -passes=ulpine-expand 2>&1 | FileCheck %s
; A budget outlives the placeholders of the default pipelines.
; RUN: %{opt} -O2 2>&1 | FileCheck %s
; RUN: %{opt} -passes='ulpine-expand<max-ulp=4;reproducible;denormals=flush>' 2>&1 | FileCheck %s --check-prefix=PASS
; RUN: %{opt} -O2 -ulpine-options='max-ulp=4;reproducible;denormals=flush' 2>&1 | FileCheck %s --check-prefix=PASS
; RUN: not %{opt} -passes='ulpine-expand<denormals=zero>' 2>&1 | grep "unknown denormals mode 'zero'"
; An infinite budget is none.
; RUN: %{opt} -passes='ulpine-expand<max-ulp=inf>' 2>&1 | FileCheck %s
; The command line reads the same budgets.
; RUN: ulpine compile %s --target sm_90 --remarks -o %t 2>&1 | sed 's/ulpine.max_ulp/!fpmath/' | grep remark | FileCheck %s

; CHECK: exp on f32 for sm_90 uses recipe 'default' {{.*}}: no budget is set
; PASS: recipe 'fast+flush' {{.*}}: the cheapest reproducible one within 4 ulp, which max-ulp allows
define float @plain(float %x) {
  %y = call float @llvm.exp.f32(float %x)
  ret float %y
}

; CHECK: recipe 'nvidia' {{.*}} within 4 ulp, which afn allows
; PASS: recipe 'fast+flush' {{.*}} which max-ulp allows
define float @approximate(float %x) {
  %y = call afn float @llvm.exp.f32(float %x)
  ret float %y
}

; CHECK: recipe 'default' {{.*}} within 1 ulp, which !fpmath allows
; PASS: recipe 'default+flush' {{.*}} within 1 ulp, which !fpmath allows
define float @own(float %x) {
  %y = call afn float @llvm.exp.f32(float %x), !fpmath !{float 1.0}
  ret float %y
}

; CHECK: log on f32 {{.*}} recipe 'default+nnan+ninf+flush'
define float @promised(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %y = call nnan ninf float @llvm.log.f32(float %x)
  ret float %y
}

; CHECK: log on f64 {{.*}} recipe 'default' (
define double @wider(double %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %y = call double @llvm.log.f64(double %x)
  ret double %y
}

; CHECK: exp on f32 {{.*}} which afn allows
define float @vendors_fast_form(float %x) {
  %y = call float @__nv_fast_expf(float %x)
  ret float %y
}

declare float @__nv_fast_expf(float)
