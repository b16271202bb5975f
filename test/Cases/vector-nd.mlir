// RUN: ulpine compile %s --target x86-64-v3 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target neoverse-v2 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target gfx942 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target sm_90 | not grep -E "call|extern"

// Vectors of rank 2 and 3 must lower on every path, inline or through one call per element.
func.func @ranks(%x: vector<2x3xf32>, %y: vector<2x1x2xf16>) -> (vector<2x3xf32>, vector<2x1x2xf16>) {
  %a = math.erf %x : vector<2x3xf32>
  %b = math.tanh %y : vector<2x1x2xf16>
  return %a, %b : vector<2x3xf32>, vector<2x1x2xf16>
}
