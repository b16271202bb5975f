// RUN: ulpine-opt %s --split-input-file --verify-diagnostics --ulpine-expand='target=gfx942 max-ulp=3 remarks=true' | FileCheck %s
// Without a number, `afn` is the budget.
// RUN: not ulpine-opt %s --split-input-file --ulpine-expand='target=gfx942 remarks=true' 2>&1 | grep "atan .* 'amd' .* within 4 ulp, which afn allows"

// CHECK-LABEL: @own_budget_wins
func.func @own_budget_wins(%x: f32) -> f32 {
  // CHECK: llvm.amdgcn.exp2
  // expected-remark-re @+1 {{exp on f32 for gfx942 uses recipe 'amd' ({{.*}} ulp, envelope): the cheapest within 3 ulp, which max-ulp allows}}
  %0 = math.exp %x : f32
  // expected-remark-re @+1 {{recipe 'default' ({{.*}}): the cheapest within 1 ulp, which ulpine.max_ulp allows; a looser budget would get recipe 'amd'}}
  %1 = math.tanh %0 fastmath<afn> {ulpine.max_ulp = 1.0} : f32
  // expected-remark-re @+1 {{recipe 'default' {{.*}} within 3 ulp, which max-ulp allows}}
  %2 = math.atan %1 fastmath<afn> : f32
  // expected-remark @+1 {{within 2 ulp, which ulpine.max_ulp allows}}
  %3 = ulpine.gelu %2 {ulpine.max_ulp = 2 : i32} : f32
  return %3 : f32
}

// -----

// CHECK-LABEL: @promises
// CHECK-NOT: 0x7F800000
func.func @promises(%x: vector<2xf64>) -> vector<2xf64> {
  // expected-remark @+1 {{+nnan+ninf'}}
  %0 = math.log %x fastmath<nnan,ninf> : vector<2xf64>
  return %0 : vector<2xf64>
}

// -----

// CHECK-LABEL: @flushing
// CHECK-NEXT: llvm.amdgcn.log
// CHECK-NEXT: return
llvm.func @flushing(%x: f32) -> f32 attributes {denormal_fp_math_f32 = "preserve-sign,preserve-sign"} {
  // expected-remark @+1 {{recipe 'amd+flush'}}
  %0 = math.log2 %x : f32
  llvm.return %0 : f32
}

// -----

func.func @bad_budgets(%x: f32) -> f32 {
  // expected-error @+1 {{ulpine.max_ulp must be a number of at least 0, not "two"}}
  %0 = math.exp %x {ulpine.max_ulp = "two"} : f32
  // expected-error @+1 {{ulpine.max_ulp must be a number of at least 0, not -1}}
  %1 = math.exp %0 {ulpine.max_ulp = -1} : f32
  // expected-error @+1 {{no recipe is within max-ulp=0.25; the tightest bound on offer is 0.}}
  %2 = math.exp %1 {ulpine.max_ulp = 0.25} : f32
  return %2 : f32
}
