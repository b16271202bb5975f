; A GPU's own estimate stays, unless the budget is tighter than that of `afn`.

; DEFINE: %{opt} = opt -load-pass-plugin=%llvm-plugin -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 -S %s
; RUN: %{opt} | grep 'call.*amdgcn.log'
; RUN: %{opt} -ulpine-options=max-ulp=4 -pass-remarks=ulpine-expand 2>&1 | not grep remark
; RUN: %{opt} -ulpine-options=max-ulp=0.5 | not grep 'call.*amdgcn.log'
define float @f(float %x) {
  %y = call fast float @llvm.amdgcn.log.f32(float %x)
  ret float %y
}
