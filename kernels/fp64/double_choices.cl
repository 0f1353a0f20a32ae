// The functions of double that choose a sign or one of a few values, and compute nothing.
#include "double_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double clmend_fp64_fabs(double x) { return as_double(double_magnitude(x)); }

double clmend_fp64_copysign(double x, double y) {
  return double_with_sign_of(y, double_magnitude(x));
}

double clmend_fp64_sign(double x) {
  return double_is_nan(x) ? 0.0 : double_is_zero(x) ? x : double_with_sign_of(x, DOUBLE_ONE);
}

double clmend_fp64_step(double edge, double x) { return x < edge ? 0.0 : 1.0; }

double clmend_fp64_max(double x, double y) { return x < y ? y : x; }
double clmend_fp64_min(double x, double y) { return y < x ? y : x; }
double clmend_fp64_fmax(double x, double y) { return x < y || double_is_nan(x) ? y : x; }
double clmend_fp64_fmin(double x, double y) { return y < x || double_is_nan(x) ? y : x; }

double clmend_fp64_clamp(double x, double low, double high) {
  return clmend_fp64_fmin(clmend_fp64_fmax(x, low), high);
}

double clmend_fp64_maxmag(double x, double y) {
  const double a = clmend_fp64_fabs(x), b = clmend_fp64_fabs(y);
  return a > b ? x : b > a ? y : clmend_fp64_fmax(x, y);
}

double clmend_fp64_minmag(double x, double y) {
  const double a = clmend_fp64_fabs(x), b = clmend_fp64_fabs(y);
  return a < b ? x : b < a ? y : clmend_fp64_fmin(x, y);
}

double clmend_fp64_nan(ulong code) {
  return as_double(DOUBLE_QUIET_NAN | (code & DOUBLE_FRACTION));
}

double clmend_fp64_nextafter(double x, double y) {
  if (double_is_nan(x) || double_is_nan(y))
    return as_double(DOUBLE_QUIET_NAN);
  if (x == y)
    return y;
  if (double_is_zero(x))
    return double_with_sign_of(y, 1);
  const bool shrinks = double_is_negative(x) ? x < y : y < x;
  return as_double(shrinks ? as_ulong(x) - 1 : as_ulong(x) + 1);
}
