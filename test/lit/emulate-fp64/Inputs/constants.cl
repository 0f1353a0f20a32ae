// global: 1
// expect: 8 -8 -3 10 -10 -8 8 2 -2 4 -4 -3 -3 -1
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
__kernel void test(__global int *out, __global const int *in) {
  const double x = in[3], small = 0.5 * in[1];
  out[0] = x * x - 1;
  out[1] = 1 - x * x;
  out[2] = 4 * (small * small - 1);
  out[3] = x * x + 1;
  out[4] = fma(-x, x, -1.0);
  out[5] = fma(x, -x, 1.0);
  out[6] = fma(fabs(x), fabs(-x), -1.0);
  out[7] = fabs(x) - 1;
  out[8] = 1 - fabs(x);
  out[9] = fma(fabs(x), 1.0, 1.0);
  out[10] = fma(fabs(x), -1.0, -1.0);
  out[11] = fabs(x) * -1.0;
  out[12] = fabs(x) / -1.0;
  out[13] = 2 * (fabs(small) - 1);
}
