// Reads and changes the exponent of a half. As a float, even a subnormal one is normal.
#include "half_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

bool half_has_exponent(half x) { return half_is_finite(x) && !half_is_zero(x); }
int half_exponent(half x) { return (as_int((float)x) >> 23 & 0xFF) - 127; }

int clmend_fp16_ilogb(half x) {
  if (half_has_exponent(x))
    return half_exponent(x);
  return half_is_zero(x) ? FP_ILOGB0 : half_is_nan(x) ? FP_ILOGBNAN : INT_MAX;
}

half clmend_fp16_logb(half x) {
  if (half_has_exponent(x))
    return half_exponent(x);
  return half_of_bits(half_is_zero(x) ? HALF_SIGN | HALF_INFINITY : half_magnitude(x));
}

// The product is exact, so there is one rounding. Past 2^64 the result no longer changes.
half clmend_fp16_ldexp(half x, int power) {
  return (float)x * as_float((127 + clamp(power, -64, 64)) << 23);
}

half clmend_fp16_frexp(half x, int* exponent) {
  *exponent = half_has_exponent(x) ? half_exponent(x) + 1 : 0;
  return clmend_fp16_ldexp(x, -*exponent);
}
