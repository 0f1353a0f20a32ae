// The functions of double that are one operation of the soft arithmetic, or a few.
#include "../soft/arithmetic64.cl"
#include "../soft/division64.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double clmend_fp64_fma(double a, double b, double c) {
  return as_double(clmend_soft64_fma(as_ulong(a), as_ulong(b), as_ulong(c)));
}

double clmend_fp64_sqrt(double x) { return as_double(clmend_soft64_sqrt(as_ulong(x))); }
double clmend_fp64_rsqrt(double x) { return 1.0 / clmend_fp64_sqrt(x); }
double clmend_fp64_mad(double a, double b, double c) { return clmend_fp64_fma(a, b, c); }
double clmend_fp64_fdim(double x, double y) { return x <= y ? 0.0 : x - y; }
double clmend_fp64_degrees(double x) { return x * 57.295779513082320877; }
double clmend_fp64_radians(double x) { return x * 0.017453292519943295769; }
double clmend_fp64_mix(double x, double y, double a) { return clmend_fp64_fma(y - x, a, x); }

double clmend_fp64_smoothstep(double low, double high, double x) {
  const double t = clamp((x - low) / (high - low), 0.0, 1.0);
  return t * t * clmend_fp64_fma(-2.0, t, 3.0);
}
