// RUN: ulpine compile %s --target x86-64-v3 --emit obj -o %t.o
// RUN: llvm-nm --undefined-only %t.o | count 0

// The pass leaves a matrix product's conversions, and the compiler expands them.
func.func @product(%a: memref<4x4xf8E5M2>, %c: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf8E5M2>, memref<4x4xf8E5M2>)
                outs(%c : memref<4x4xf32>)
  return
}
