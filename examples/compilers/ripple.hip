extern "C" __global__ void ripple(float *x) {
  int i = __builtin_amdgcn_workitem_id_x();
  x[i] = tanhf(sinf(x[i]));
}
