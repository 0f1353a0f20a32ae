// Rounds a half to an integer, or splits it at the point. In float, every step is exact.
#include "half_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

half clmend_fp16_trunc(half x) { return trunc((float)x); }
half clmend_fp16_floor(half x) { return floor((float)x); }
half clmend_fp16_ceil(half x) { return ceil((float)x); }
half clmend_fp16_round(half x) { return round((float)x); }
half clmend_fp16_rint(half x) { return rint((float)x); }

half clmend_fp16_modf(half x, half* whole) {
  *whole = clmend_fp16_trunc(x);
  return half_with_sign_of(x, half_is_infinite(x) ? 0 : half_magnitude(x - *whole));
}

half clmend_fp16_fract(half x, half* whole) {
  *whole = clmend_fp16_floor(x);
  if (half_is_zero(x) || half_is_infinite(x))
    return half_with_sign_of(x, 0);
  // Just below zero, the difference rounds up to 1.
  const half part = x - *whole;
  return as_ushort(part) == HALF_ONE ? half_of_bits(HALF_ONE - 1) : part;
}
