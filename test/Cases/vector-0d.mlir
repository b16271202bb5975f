// RUN: ulpine compile %s --target x86-64-v3 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target neoverse-v2 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target gfx942 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target sm_90 | not grep -E "call|extern"

// A rank-0 vector must lower like a scalar on every path and leave no unrealized cast.
func.func @rank0(%x: vector<f32>) -> (vector<f32>, vector<f32>) {
  %a = math.log %x : vector<f32>
  %b = math.erf %x : vector<f32>
  return %a, %b : vector<f32>, vector<f32>
}
