// RUN: ulpine compile %s --target x86-64-v3 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target neoverse-v2 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target gfx942 --emit obj | llvm-nm --undefined-only - | count 0
// RUN: ulpine compile %s --target sm_90 | not grep -E "call|extern"

// f64 exp and log must lower for a CPU with no libm: no undefined symbol in the object.
func.func @softplus(%x: f64) -> f64 {
  %one = arith.constant 1.0 : f64
  %e = math.exp %x : f64
  %s = arith.addf %e, %one : f64
  %r = math.log %s : f64
  return %r : f64
}
