// Every logarithm is a multiple of that to base 2, which is good to about 63 bits, as pow needs.
#include "wide_arithmetic.cl"
#pragma once
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// Of the magnitude. A factor c takes the significand to 1 + r, with r about 1/64 at most, and is so
// short that r is exact. Then the logarithm is exponent - log2(c) + log2(1 + r). For an x near 1,
// the first two terms cancel exactly.
LARGE wide wide_log2(wide x) {
  const int exponent = wide_exponent(x);
  if (abs(exponent) > 2000)
    return wide_make(1UL << 63, WIDE_INFINITE_EXPONENT, exponent < 0);
  const uint cell = ((uint)(x.x >> 57) + 1) / 2; // The significand, rounded to Q5.
  const fixed128 reduced = fixed128_product(x.x, 32768 / cell);
  const long r = fixed128_shift_right(reduced, 5).lo; // Q68, in which the 1 has overflowed.

  fixed128 rest = fixed128_product(abs(r), polynomial_log2(r));
  rest.hi += abs(r);
  fixed128 sum = logarithms_of_cells[cell - 32];
  sum.hi += (ulong)exponent << 52;
  sum = fixed128_add(sum, fixed128_negate_if(fixed128_shift_right(rest, 16), r < 0));
  return wide_from_fixed128(sum, 116);
}

wide wide_log(wide x) { return wide_multiply(wide_log2(x), wide_ln_2()); }

wide wide_log1p(wide x) {
  if (wide_exponent(x) >= -6)
    return wide_log(wide_add(x, wide_one()));
  const long ratio = (1L << 62) + (polynomial_log2(wide_to_fixed(x, 68)) >> 2);
  return wide_multiply_fixed(wide_multiply(x, wide_ln_2()), ratio, 62);
}

double logarithm_of(double x, wide log_of_two) {
  return x >= 0.0 ? wide_to_double(wide_multiply(wide_log2(wide_from_double(x)), log_of_two))
                  : nan_for_argument(x);
}

LARGE double clmend_fp64_log(double x) { return logarithm_of(x, wide_ln_2()); }

LARGE double clmend_fp64_log2(double x) { return logarithm_of(x, wide_one()); }

LARGE double clmend_fp64_log10(double x) { return logarithm_of(x, wide_log10_2()); }

LARGE double clmend_fp64_log1p(double x) {
  return x >= -1.0 ? wide_to_double(wide_log1p(wide_from_double(x))) : nan_for_argument(x);
}
