// RUN: ulpine compile %s --target x86-64-v3 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target neoverse-v2 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target gfx942 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target sm_90 | not grep -E "call|extern"

// f16 and bf16 must lower on every path without the user casting to f32 first.
func.func @halves(%x: f16, %y: bf16) -> (f16, f16, bf16) {
  %a = math.exp %x : f16
  %b = math.erf %x : f16
  %c = math.erf %y : bf16
  return %a, %b, %c : f16, f16, bf16
}
