; RUN: opt -load-pass-plugin=%llvm-plugin -passes=ulpine-expand -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | llc -o %t && grep v_fma %t && not grep -E "s_swappc|v_exp|v_log" %t
; RUN: ulpine compile %s --target gfx942 --emit obj | llvm-nm --undefined-only - | count 0

; f64 pow with a loaded exponent must compile for amdgcn with no device library.
define double @raise(double %b, ptr addrspace(1) %p) {
  %e = load double, ptr addrspace(1) %p
  %r = call double @llvm.pow.f64(double %b, double %e)
  ret double %r
}
