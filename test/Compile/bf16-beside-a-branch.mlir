// On x86, a bf16 value that lives across a branch is converted by a call.
// RUN: ulpine compile %s --target x86-64-v3 --emit obj | llvm-nm --undefined-only - | count 0

func.func @f(%x: f32, %y: bf16) -> (f32, bf16) {
  %0 = math.sin %x : f32
  %1 = math.exp %y : bf16
  return %0, %1 : f32, bf16
}
