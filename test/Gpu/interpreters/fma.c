// An FMA on arrays, which NumPy lacks.

void fuseSingles(const float *a, const float *b, const float *c, float *out,
                 long count) {
  for (long i = 0; i < count; ++i)
    out[i] = __builtin_fmaf(a[i], b[i], c[i]);
}

void fuseDoubles(const double *a, const double *b, const double *c, double *out,
                 long count) {
  for (long i = 0; i < count; ++i)
    out[i] = __builtin_fma(a[i], b[i], c[i]);
}
