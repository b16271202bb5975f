// RUN: ulpine compile %s --emit llvm | FileCheck %s --implicit-check-not=@host
// CHECK: target triple = "amdgcn-amd-amdhsa"
// CHECK-DAG: define amdgpu_kernel void @first
// CHECK-DAG: define amdgpu_kernel void @second

// RUN: ulpine compile %s --require-all 2>&1 >/dev/null | FileCheck %s --check-prefix=HOST
// HOST: warning: 'host' is host code, and is left out

// RUN: sed s/second/first/ %s | not ulpine compile - 2>&1 | FileCheck %s --check-prefix=CLASH
// CLASH: error: two gpu.modules define 'first'

// RUN: not ulpine compile %s --target x86-64-v3 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: error: the file holds a gpu.module, but x86-64-v3 is a CPU

module attributes {gpu.container_module} {
  func.func @host(%data: memref<f64>) {
    %one = arith.constant 1 : index
    gpu.launch_func @a::@first blocks in (%one, %one, %one) threads in (%one, %one, %one)
        args(%data : memref<f64>)
    return
  }

  gpu.module @a [#rocdl.target<chip = "gfx1100">] {
    gpu.func @first(%data: memref<f64>) kernel {
      %x = memref.load %data[] : memref<f64>
      %y = math.erfc %x : f64
      memref.store %y, %data[] : memref<f64>
      gpu.return
    }
  }

  gpu.module @b [#rocdl.target<chip = "gfx1100">] {
    gpu.func @second(%data: memref<index>) kernel {
      %blocks = gpu.grid_dim y
      memref.store %blocks, %data[] : memref<index>
      gpu.return
    }
  }
}
