// x86 would narrow these by a call, or by an instruction that flushes subnormals.
// DEFINE: %{check} = FileCheck %s --implicit-check-not=__trunc --implicit-check-not=vcvtneps2bf16
// RUN: ulpine compile %s --target x86-64-v3 | %{check}
// RUN: ulpine compile %s --target x86-64-v3 -O0 | %{check}
// RUN: ulpine compile %s --target cooperlake | %{check}

// CHECK: activation:
func.func @activation(%x: f32) -> bf16 {
  %y = ulpine.gelu %x : f32
  %b = arith.truncf %y : f32 to bf16
  return %b : bf16
}

func.func private @other()

func.func @choice(%x: f32, %old: bf16, %v: vector<8xbf16>, %c: i1, %d: i1) -> (bf16, vector<8xbf16>) {
  %y, %w = scf.if %c -> (bf16, vector<8xbf16>) {
    func.call @other() : () -> ()
    %b = arith.truncf %x : f32 to bf16
    %u = arith.mulf %v, %v : vector<8xbf16>
    scf.yield %b, %u : bf16, vector<8xbf16>
  } else {
    scf.yield %old, %v : bf16, vector<8xbf16>
  }
  %n = arith.negf %y : bf16
  %m = arith.maximumf %n, %old : bf16
  %s = arith.select %d, %m, %y : bf16
  return %s, %w : bf16, vector<8xbf16>
}

func.func @product(%a: memref<?x?xbf16>, %b: memref<?x?xi32>, %c: memref<?x?xbf16>) {
  linalg.matmul ins(%a, %b : memref<?x?xbf16>, memref<?x?xi32>) outs(%c : memref<?x?xbf16>)
  return
}
