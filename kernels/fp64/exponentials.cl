// Every exponential is a power of two, whose exponent is split into an integer and a fraction.
#include "wide_arithmetic.cl"
#pragma once
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The power is in Q64. Its low word, taken as signed, is what the nearest integer leaves.
LARGE wide wide_exp2(fixed128 power) {
  const long fraction = power.lo;
  const long whole = power.hi + (power.lo >> 63);
  const long significand = (1L << 62) + mul_hi(polynomial_exp2(fraction), fraction);
  return wide_normalise(significand, (int)clamp(whole, -0x4000L, 0x4000L) + 1, false);
}

wide wide_exp(wide x) { return wide_exp2(wide_fixed_product(x, wide_log2_e())); }

wide wide_expm1(wide x) {
  if (wide_exponent(x) >= -2)
    return wide_subtract(wide_exp(x), wide_one());
  const wide power = wide_multiply(x, wide_log2_e());
  return wide_multiply_fixed(power, polynomial_exp2(wide_to_fixed(power, 64)), 62);
}

double exponential_of(double x, wide log2_of_base) {
  if (isnan(x))
    return nan_for_argument(x);
  return wide_to_double(wide_exp2(wide_fixed_product(wide_from_double(x), log2_of_base)));
}

LARGE double clmend_fp64_exp(double x) { return exponential_of(x, wide_log2_e()); }

LARGE double clmend_fp64_exp2(double x) { return exponential_of(x, wide_one()); }

LARGE double clmend_fp64_exp10(double x) { return exponential_of(x, wide_log2_10()); }

LARGE double clmend_fp64_expm1(double x) {
  return isnan(x) ? nan_for_argument(x) : wide_to_double(wide_expm1(wide_from_double(x)));
}
