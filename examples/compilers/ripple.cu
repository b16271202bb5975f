extern "C" __global__ void ripple(float *x) {
  int i = threadIdx.x;
  x[i] = tanhf(sinf(x[i]));
}
