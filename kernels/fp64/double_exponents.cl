// Reads and changes the exponent of a double.
#include "double_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

bool double_has_exponent(double x) { return double_is_finite(x) && !double_is_zero(x); }

int clmend_fp64_ilogb(double x) {
  if (double_has_exponent(x))
    return double_exponent(x);
  return double_is_zero(x) ? FP_ILOGB0 : double_is_nan(x) ? FP_ILOGBNAN : INT_MAX;
}

double clmend_fp64_logb(double x) {
  if (double_has_exponent(x))
    return double_exponent(x);
  return as_double(double_is_zero(x) ? DOUBLE_SIGN | DOUBLE_INFINITY : double_magnitude(x));
}

double clmend_fp64_frexp(double x, int* exponent) {
  *exponent = double_has_exponent(x) ? double_exponent(x) + 1 : 0;
  return double_has_exponent(x)
             ? double_with_sign_of(x, double_from_parts(double_significand(x), -1))
             : x;
}

LARGE double double_scale_at_limits(double x, int power) {
  const ulong scaled = double_from_parts(double_significand(x), double_exponent(x) + power);
  return double_has_exponent(x) ? double_with_sign_of(x, scaled) : x;
}

double clmend_fp64_ldexp(double x, int power) {
  power = clamp(power, -4096, 4096);
  const int exponent = double_stored_exponent(x);
  if (double_is_normal_exponent(exponent) && double_is_normal_exponent(exponent + power))
    return as_double(as_ulong(x) + ((ulong)power << 52));
  return double_scale_at_limits(x, power);
}
