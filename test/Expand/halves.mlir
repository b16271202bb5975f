// Within 1 ulp, a 16-bit function is an estimate between conversions, and those
// come in pairs where the GPU can pack them.

// DEFINE: %{compile} = ulpine compile %s --max-ulp 1 --emit asm --target
// RUN: %{compile} sm_90 | FileCheck %s --check-prefix=NVIDIA
// NVIDIA-LABEL: .func half(
// NVIDIA-COUNT-2: ex2.approx.ftz.f32
// NVIDIA: cvt.rn.f16x2.f32
// NVIDIA-LABEL: .func brain(
// NVIDIA-COUNT-2: ex2.approx.f32
// NVIDIA: cvt.rn.bf16x2.f32

// RUN: %{compile} gfx950 | FileCheck %s --check-prefix=AMD
// AMD-LABEL: half:
// AMD: v_cvt_pk_f16_f32
// AMD-LABEL: brain:
// AMD: v_cvt_pk_bf16_f32

gpu.module @m {
  gpu.func @half(%data: memref<vector<2xf16>>) {
    %x = memref.load %data[] : memref<vector<2xf16>>
    %y = math.exp %x : vector<2xf16>
    memref.store %y, %data[] : memref<vector<2xf16>>
    gpu.return
  }
  gpu.func @brain(%data: memref<vector<2xbf16>>) {
    %x = memref.load %data[] : memref<vector<2xbf16>>
    %y = math.exp %x : vector<2xbf16>
    memref.store %y, %data[] : memref<vector<2xbf16>>
    gpu.return
  }
}
