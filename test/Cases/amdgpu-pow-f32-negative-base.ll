; RUN: ulpine compile %s --target gfx942 --emit obj | llvm-nm --undefined-only - | count 0

; With no fast-math flags, (-2, 3) must give -8; a bare exp2(e * log2(b)) gives NaN.
define float @raise(float %b, float %e) {
  %r = call float @llvm.pow.f32(float %b, float %e)
  ret float %r
}
