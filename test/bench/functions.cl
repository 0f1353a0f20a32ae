// For the time that emulated math functions take to build.
#ifndef Real
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define Real double
#endif

__kernel void functions(__global Real* out, __global const Real* x, __global const Real* y,
                        Real a) {
  const size_t at = get_global_id(0);
  const Real positive = fabs(x[at]);
  out[at] = exp(x[at]) + log(positive) + sin(y[at]) + pow(positive, a) + atan2(y[at], x[at]);
}
