// Runs the conversions of test_casts.py on the bytes of operands.bin. It links
// to no library, so a conversion that makes a call does not link.

void convert(const void *in, void *out, int step);

_Alignas(64) static const unsigned char in[] = {
#embed "operands.bin"
};
_Alignas(64) static unsigned char out[sizeof in];

#ifdef __aarch64__
enum { kWrite = 64, kExit = 93 };

static void callKernel(long number, long a, const void *b, long c) {
  register long x8 __asm__("x8") = number, x0 __asm__("x0") = a,
                   x1 __asm__("x1") = (long)b, x2 __asm__("x2") = c;
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
}
#else
enum { kWrite = 1, kExit = 60 };

static void callKernel(long number, long a, const void *b, long c) {
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c)
                   : "rcx", "r11", "memory");
}

__attribute__((force_align_arg_pointer))
#endif
void start(void) {
  for (int step = 0; step < STEPS; ++step)
    convert(in, out, step);
  callKernel(kWrite, 1, out, sizeof out);
  callKernel(kExit, 0, 0, 0);
}
