// out[i] = tanh(x) * (1 + erf(x)), where x = in[i]. One thread takes one element.
gpu.module @kernels {
  gpu.func @activate(%in: memref<?xf32>, %out: memref<?xf32>) kernel {
    %zero = arith.constant 0 : index
    %one = arith.constant 1.0 : f32
    %block = gpu.block_id x
    %width = gpu.block_dim x
    %thread = gpu.thread_id x
    %first = arith.muli %block, %width : index
    %i = arith.addi %first, %thread : index
    %size = memref.dim %in, %zero : memref<?xf32>
    %inside = arith.cmpi ult, %i, %size : index
    scf.if %inside {
      %x = memref.load %in[%i] : memref<?xf32>
      %tanh = math.tanh %x : f32
      %erf = math.erf %x : f32
      %gate = arith.addf %one, %erf : f32
      %y = arith.mulf %tanh, %gate : f32
      memref.store %y, %out[%i] : memref<?xf32>
    }
    gpu.return
  }
}
