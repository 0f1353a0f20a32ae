// Rounds a double to an integer, or splits it at the point.
#include "double_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The bits that lie below the point, if |x| is 1 or more.
ulong double_below_point(double x) {
  return DOUBLE_FRACTION >> clamp(double_stored_exponent(x), 0, 52);
}

// Adds `bias` to the bits and drops those below the point; a carry goes on into the exponent.
// A magnitude under 1 becomes 0 or, if it `reaches_one`, 1.
double double_to_integer(double x, ulong bias, bool reaches_one) {
  return double_stored_exponent(x) < 0 ? double_with_sign_of(x, reaches_one ? DOUBLE_ONE : 0)
                                       : as_double((as_ulong(x) + bias) & ~double_below_point(x));
}

double clmend_fp64_trunc(double x) { return double_to_integer(x, 0, false); }

double clmend_fp64_floor(double x) {
  return double_to_integer(x, double_is_negative(x) ? double_below_point(x) : 0,
                           as_ulong(x) > DOUBLE_SIGN);
}

double clmend_fp64_ceil(double x) {
  return double_to_integer(x, double_is_negative(x) ? 0 : double_below_point(x), as_long(x) > 0);
}

double clmend_fp64_round(double x) {
  return double_to_integer(x, (double_below_point(x) + 1) >> 1,
                           double_magnitude(x) >= as_ulong(0.5));
}

double clmend_fp64_rint(double x) {
  return double_to_integer(x, double_bias_to_even(as_ulong(x), double_below_point(x)),
                           double_magnitude(x) > as_ulong(0.5));
}

double clmend_fp64_modf(double x, double* whole) {
  *whole = clmend_fp64_trunc(x);
  return double_with_sign_of(x, double_is_infinite(x) ? 0 : double_magnitude(x - *whole));
}

double clmend_fp64_fract(double x, double* whole) {
  *whole = clmend_fp64_floor(x);
  if (double_is_zero(x) || double_is_infinite(x))
    return double_with_sign_of(x, 0);
  // Just below zero, the difference rounds up to 1.
  const double part = x - *whole;
  return as_ulong(part) == DOUBLE_ONE ? as_double(DOUBLE_ONE - 1) : part;
}
