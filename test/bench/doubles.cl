// What emulate-fp64 costs. A device without doubles is compared with its floats, by -DReal=float.
#ifndef Real
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define Real double
#endif

#ifdef UNFUSED
#pragma OPENCL FP_CONTRACT OFF
#endif

__kernel void axpy(__global Real* out, __global const Real* x, __global const Real* y, Real a) {
  const size_t at = get_global_id(0);
  out[at] = a * x[at] + y[at];
}

// Its one coefficient stays in a register, so that native doubles run at their peak.
__kernel void polynomial(__global Real* out, __global const Real* x, __global const Real* y,
                         Real a) {
  const size_t at = get_global_id(0);
  const Real point = x[at];
  Real sum = y[at];
  for (int term = 0; term < DEGREE; ++term)
    sum = sum * point + a;
  out[at] = sum;
}
