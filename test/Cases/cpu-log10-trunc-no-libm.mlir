// RUN: ulpine compile %s --target x86-64-v3 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target neoverse-v2 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target gfx942 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target sm_90 | not grep -E "call|extern"
// RUN: not ulpine compile %s --target x86-64 2>&1 | grep FMA

// For a CPU with FMA these must leave no call. A CPU without FMA gets an error that says so, never fmaf calls.
func.func @digits(%x: f32) -> (f32, f32) {
  %l = math.log10 %x : f32
  %t = math.trunc %l : f32
  %e = math.exp %x : f32
  return %t, %e : f32, f32
}
