; A CPU that cannot convert to bf16 needs no routine for a minimum or a maximum.
; RUN: opt -load-pass-plugin=%llvm-plugin %s \
; RUN:   -passes='ulpine-expand<target=x86-64-v3>,default<O2>' \
; RUN:   | llc -mtriple=x86_64-linux -mcpu=x86-64-v3 \
; RUN:   | FileCheck %s --implicit-check-not=__truncsfbf2

; CHECK-LABEL: larger:
; CHECK: vmaxss
define i16 @larger(i16 %a, i16 %b) {
  %x = bitcast i16 %a to bfloat
  %y = bitcast i16 %b to bfloat
  %r = call bfloat @llvm.nvvm.fmax.bf16(bfloat %x, bfloat %y)
  %bits = bitcast bfloat %r to i16
  ret i16 %bits
}

; CHECK-LABEL: smaller:
; CHECK: vmin{{[ps]}}s
define i32 @smaller(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <2 x bfloat>
  %y = bitcast i32 %b to <2 x bfloat>
  %r = call <2 x bfloat> @llvm.nvvm.fmin.nan.bf16x2(<2 x bfloat> %x, <2 x bfloat> %y)
  %bits = bitcast <2 x bfloat> %r to i32
  ret i32 %bits
}
