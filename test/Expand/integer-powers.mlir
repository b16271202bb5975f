// RUN: ulpine-opt %s --ulpine-expand=target=x86-64-v3 | FileCheck %s --check-prefix=GONE
// RUN: ulpine-opt %s --ulpine-expand=target=x86-64-v3 --canonicalize | FileCheck %s
// RUN: ulpine compile %s --target sm_90 --emit llvm | FileCheck %s --check-prefix=REAL
// GONE-NOT: powi

// CHECK-LABEL: @whole
// CHECK: dense<[1162261467, -8, 1, 0, -1, 1, 1, 0]>
func.func @whole() -> vector<8xi32> {
  %base = arith.constant dense<[3, -2, 0, 2, -1, -1, 1, 2]> : vector<8xi32>
  %power = arith.constant dense<[19, 3, 0, -1, -3, -4, -9, 32]> : vector<8xi32>
  %y = math.ipowi %base, %power : vector<8xi32>
  return %y : vector<8xi32>
}

// CHECK-LABEL: @index
// CHECK: arith.constant 1099511627776 : index
func.func @index() -> index {
  %base = arith.constant 4 : index
  %power = arith.constant 20 : index
  %y = math.ipowi %base, %power : index
  return %y : index
}

// An exponent beyond 32 bits keeps its sign and parity.
// REAL-LABEL: @wide
// REAL: ret <4 x float> <float -1.000000e+00, float 1.000000e+00, float 0x7FF0000000000000, float -0.000000e+00>
func.func @wide() -> vector<4xf32> {
  %base = arith.constant dense<[-1.0, -1.0, 2.0, -2.0]> : vector<4xf32>
  %power = arith.constant dense<[4294967297, 4294967296, 4294967296, -4294967297]> : vector<4xi64>
  %y = math.fpowi %base, %power : vector<4xf32>, vector<4xi64>
  return %y : vector<4xf32>
}

// REAL-LABEL: @short
// REAL: ret double -1.250000e-01
func.func @short() -> f64 {
  %base = arith.constant -2.0 : f64
  %power = arith.constant -3 : i8
  %y = math.fpowi %base, %power : f64, i8
  return %y : f64
}
