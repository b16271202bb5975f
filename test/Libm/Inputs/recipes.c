// Writes what `ulpine/math.h` gives for each line of `functions.inc`.

#include "inputs.h"

#include <stdio.h>
#include <ulpine/math.h>

#define WRITE(call)                                                            \
  for (int i = 0; i < kCount; ++i)                                             \
    fwrite(&(double){call}, sizeof(double), 1, stdout);
#define UNARY(name, real) WRITE(ulpine_##name(real##s[0][i]))
#define BINARY(name, real) WRITE(ulpine_##name(real##s[0][i], real##s[1][i]))

int main(void) {
  drawInputs();
#include "functions.inc"
}
