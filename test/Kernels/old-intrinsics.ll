; Intrinsics whose operands changed in LLVM 22 are written the old way.
; RUN: ulpine compile %s --target x86-64-v4 --emit llvm --llvm-version 19 -o %t.ll
; RUN: FileCheck %s --implicit-check-not=lifetime --implicit-check-not=captures < %t.ll
; RUN: llc-19 %t.ll -o - | grep vfmadd

; CHECK: @llvm.masked.load.v8f32.p0(ptr %{{.*}}, i32 4, <8 x i1>
; CHECK: @llvm.masked.store.v8f32.p0(<8 x float> %{{.*}}, ptr %{{.*}}, i32 4, <8 x i1>
define void @f(ptr %p, <8 x i1> %mask) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @use(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  %x = call <8 x float> @llvm.masked.load.v8f32.p0(ptr align 4 %p, <8 x i1> %mask, <8 x float> zeroinitializer)
  %y = call <8 x float> @llvm.exp.v8f32(<8 x float> %x)
  call void @llvm.masked.store.v8f32.p0(<8 x float> %y, ptr align 4 %p, <8 x i1> %mask)
  ret void
}

declare void @use(ptr)
