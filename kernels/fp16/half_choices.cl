// The functions of half that choose a sign or one of a few values, and compute nothing.
#include "half_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

half clmend_fp16_fabs(half x) { return half_of_bits(half_magnitude(x)); }

half clmend_fp16_copysign(half x, half y) { return half_with_sign_of(y, half_magnitude(x)); }

half clmend_fp16_sign(half x) {
  return half_is_nan(x) ? 0.0h : half_is_zero(x) ? x : half_with_sign_of(x, HALF_ONE);
}

half clmend_fp16_step(half edge, half x) { return x < edge ? 0.0h : 1.0h; }

half clmend_fp16_max(half x, half y) { return x < y ? y : x; }
half clmend_fp16_min(half x, half y) { return y < x ? y : x; }
half clmend_fp16_fmax(half x, half y) { return x < y || half_is_nan(x) ? y : x; }
half clmend_fp16_fmin(half x, half y) { return y < x || half_is_nan(x) ? y : x; }

half clmend_fp16_clamp(half x, half low, half high) {
  return clmend_fp16_fmin(clmend_fp16_fmax(x, low), high);
}

half clmend_fp16_maxmag(half x, half y) {
  const half a = clmend_fp16_fabs(x), b = clmend_fp16_fabs(y);
  return a > b ? x : b > a ? y : clmend_fp16_fmax(x, y);
}

half clmend_fp16_minmag(half x, half y) {
  const half a = clmend_fp16_fabs(x), b = clmend_fp16_fabs(y);
  return a < b ? x : b < a ? y : clmend_fp16_fmin(x, y);
}

half clmend_fp16_nan(ushort code) { return half_of_bits(HALF_QUIET_NAN | (code & HALF_FRACTION)); }

half clmend_fp16_nextafter(half x, half y) {
  if (half_is_nan(x) || half_is_nan(y))
    return half_of_bits(HALF_QUIET_NAN);
  if (x == y)
    return y;
  if (half_is_zero(x))
    return half_with_sign_of(y, 1);
  const bool shrinks = half_is_negative(x) ? x < y : y < x;
  return half_of_bits(shrinks ? as_ushort(x) - 1 : as_ushort(x) + 1);
}
