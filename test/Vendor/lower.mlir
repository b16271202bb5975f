// RUN: ulpine-opt %s --ulpine-to-vendor=library=libdevice 2>%t | FileCheck %s --check-prefixes=CHECK,NV
// RUN: FileCheck %s --check-prefix=REMARK < %t
// RUN: ulpine-opt %s --ulpine-to-vendor=library=ocml | FileCheck %s --check-prefixes=CHECK,OCML
// RUN: ulpine-opt %s --ulpine-to-vendor=library=libm | FileCheck %s --check-prefixes=CHECK,LIBM
// RUN: ulpine-opt %s --ulpine-to-vendor='library=ocml ops=erf' | FileCheck %s --check-prefix=ONLY
// ONLY-NOT: __ocml_tan
// ONLY: math.tan
// ONLY: llvm.call @__ocml_erf_f64

// CHECK-LABEL: @scalars
// NV: llvm.call @__nv_tanf(
// NV: llvm.call @__nv_erf(
// OCML: llvm.call @__ocml_tan_f32(
// OCML: llvm.call @__ocml_erf_f64(
// LIBM: llvm.call @tanf(
// LIBM: llvm.call @erf(
func.func @scalars(%x: f32, %y: f64) -> (f32, f64) {
  %0 = math.tan %x : f32
  %1 = math.erf %y : f64
  return %0, %1 : f32, f64
}

// CHECK-LABEL: @narrow
// NV: arith.extf %{{.*}} : f16 to f32
// NV-NEXT: llvm.call @__nv_expf(
// NV-NEXT: arith.truncf
// OCML-NEXT: llvm.call @__ocml_exp_f16(
// CHECK: arith.extf %{{.*}} : bf16 to f32
// OCML-NEXT: llvm.call @__ocml_exp_f32(
func.func @narrow(%x: f16, %y: bf16) -> (f16, bf16) {
  %0 = math.exp %x : f16
  %1 = math.exp %y : bf16
  return %0, %1 : f16, bf16
}

// CHECK-LABEL: @fast
// NV: @__nv_fast_logf(
// NV: @__nv_log(
// OCML: @__ocml_native_log_f32(
// OCML: @__ocml_log_f64(
func.func @fast(%x: f32, %y: f64) -> (f32, f64) {
  %0 = math.log %x fastmath<afn> : f32
  %1 = math.log %y fastmath<afn> : f64
  return %0, %1 : f32, f64
}

// CHECK-LABEL: @vectors
// CHECK-COUNT-7: llvm.call
// CHECK-NOT: llvm.call
func.func @vectors(%x: vector<2x3xf32>, %y: vector<f32>) -> (vector<2x3xf32>, vector<f32>) {
  %0 = math.cbrt %x : vector<2x3xf32>
  %1 = math.cbrt %y : vector<f32>
  return %0, %1 : vector<2x3xf32>, vector<f32>
}

// The slot for the pointer is made once, outside the loop.
// CHECK-LABEL: @pointers
// CHECK: llvm.alloca
// CHECK: scf.for
// NV: llvm.call @__nv_sincosf({{.*}}) : (f32, !llvm.ptr, !llvm.ptr) -> ()
// OCML: llvm.call @__ocml_sincos_f32({{.*}}) : (f32, !llvm.ptr<5>) -> f32
func.func @pointers(%x: f32, %n: index) {
  scf.for %i = %n to %n step %n {
    %sin, %cos = math.sincos %x : f32
  }
  return
}

// CHECK-LABEL: @lacking
// CHECK-NOT: llvm.call @
// CHECK: llvm.intr.fma
// REMARK: remark: libdevice has no 'ulpine.gelu' for 'f32', so it is expanded inline
// REMARK: remark: libdevice has no 'math.fpowi' for 'f64'
func.func @lacking(%x: f32, %y: f64, %n: i64) -> (f32, f64) {
  %0 = ulpine.gelu %x : f32
  %1 = math.fpowi %y, %n : f64, i64
  return %0, %1 : f32, f64
}

// CHECK-LABEL: gpu.module @kernels
// CHECK-NEXT: llvm.func @{{.*}}sinh
// CHECK-NEXT: func.func
gpu.module @kernels {
  func.func @twice(%x: f32) -> f32 {
    %0 = math.sinh %x : f32
    %1 = math.sinh %0 : f32
    return %1 : f32
  }
}
