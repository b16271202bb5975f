; RUN: ulpine compile %s --target gfx942 --emit obj -o %t.o
; RUN: llvm-nm --undefined-only %t.o | count 0
; RUN: ulpine compile %s --target sm_90 --emit asm | not grep extern
; RUN: ulpine compile %s --emit llvm | lli

; The gamma functions need no device library, and lgamma_r gives the sign.

declare float @lgammaf_r(float, ptr)
declare float @tgammaf(float)

define i32 @main() {
  %slot = alloca i32
  store volatile float -0.5, ptr %slot
  %x = load volatile float, ptr %slot
  %logarithm = call float @lgammaf_r(float %x, ptr %slot)
  %sign = load i32, ptr %slot
  %five = fadd float %x, 5.5
  %factorial = call float @tgammaf(float %five)
  %a = fcmp ule float %logarithm, 1.265380859375
  %b = fcmp uge float %logarithm, 1.265625
  %c = fcmp une float %factorial, 24.0
  %d = icmp ne i32 %sign, -1
  %ab = or i1 %a, %b
  %cd = or i1 %c, %d
  %wrong = or i1 %ab, %cd
  %code = zext i1 %wrong to i32
  ret i32 %code
}
