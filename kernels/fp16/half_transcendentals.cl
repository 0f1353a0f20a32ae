// The transcendental functions of half are the driver's for float, whose errors vanish in the 13
// bits that are rounded away. What is left to do here is the edge cases that Mesa gets wrong.
#include "half_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

half clmend_fp16_exp(half x) { return exp((float)x); }
half clmend_fp16_exp2(half x) { return exp2((float)x); }
half clmend_fp16_exp10(half x) { return exp10((float)x); }
half clmend_fp16_expm1(half x) { return expm1((float)x); }
half clmend_fp16_log(half x) { return log((float)x); }
half clmend_fp16_log2(half x) { return log2((float)x); }
half clmend_fp16_log10(half x) { return log10((float)x); }
half clmend_fp16_log1p(half x) { return log1p((float)x); }

half clmend_fp16_cbrt(half x) { return cbrt((float)x); }
half clmend_fp16_hypot(half x, half y) { return hypot((float)x, (float)y); }
half clmend_fp16_pow(half x, half y) { return pow((float)x, (float)y); }
half clmend_fp16_powr(half x, half y) { return powr((float)x, (float)y); }
half clmend_fp16_pown(half x, int n) { return pown((float)x, n); }
half clmend_fp16_rootn(half x, int n) { return rootn((float)x, n); }

half clmend_fp16_sin(half x) { return sin((float)x); }
half clmend_fp16_cos(half x) { return cos((float)x); }
half clmend_fp16_tan(half x) { return tan((float)x); }

half clmend_fp16_sincos(half x, half* cosine) {
  *cosine = clmend_fp16_cos(x);
  return clmend_fp16_sin(x);
}

bool half_has_odd_floor(half x) { return half_is_finite(x) && ((int)floor((float)x) & 1); }

half half_with_zero_like(half sign_of_zero, half value) {
  return half_is_zero(value) ? half_with_sign_of(sign_of_zero, 0) : value;
}

half clmend_fp16_sinpi(half x) { return half_with_zero_like(x, sinpi((float)x)); }
half clmend_fp16_cospi(half x) { return half_with_zero_like(0.0h, cospi((float)x)); }

half clmend_fp16_tanpi(half x) {
  return half_with_zero_like(half_has_odd_floor(x) ? -x : x, tanpi((float)x));
}

half clmend_fp16_asin(half x) { return asin((float)x); }
half clmend_fp16_acos(half x) { return acos((float)x); }
half clmend_fp16_atan(half x) { return atan((float)x); }
half clmend_fp16_asinpi(half x) { return asinpi((float)x); }
half clmend_fp16_acospi(half x) { return acospi((float)x); }
half clmend_fp16_atanpi(half x) { return atanpi((float)x); }
half clmend_fp16_atan2(half y, half x) { return atan2((float)y, (float)x); }
half clmend_fp16_atan2pi(half y, half x) { return atan2pi((float)y, (float)x); }

half clmend_fp16_sinh(half x) { return sinh((float)x); }
half clmend_fp16_cosh(half x) { return cosh((float)x); }
half clmend_fp16_tanh(half x) { return tanh((float)x); }
half clmend_fp16_asinh(half x) { return asinh((float)x); }
half clmend_fp16_acosh(half x) { return acosh((float)x); }
half clmend_fp16_atanh(half x) { return atanh((float)x); }

half clmend_fp16_erf(half x) { return erf((float)x); }
half clmend_fp16_erfc(half x) { return erfc((float)x); }

// 0 at the poles, which are zero and the negative integers, and for NaN.
int half_sign_of_gamma(half x) {
  if (x > 0.0h)
    return 1;
  return half_is_nan(x) || floor((float)x) == (float)x ? 0 : half_has_odd_floor(x) ? -1 : 1;
}

half clmend_fp16_tgamma(half x) {
  if (half_is_zero(x))
    return half_with_sign_of(x, HALF_INFINITY);
  // Below -16 it underflows, even next to a pole.
  if (x < -16.0h && half_sign_of_gamma(x) != 0)
    return half_with_sign_of(half_sign_of_gamma(x), 0);
  return tgamma((float)x);
}

half clmend_fp16_lgamma(half x) {
  return half_is_infinite(x) ? half_of_bits(HALF_INFINITY) : (half)lgamma((float)x);
}

half clmend_fp16_lgamma_r(half x, int* sign_of_gamma) {
  *sign_of_gamma = half_sign_of_gamma(x);
  return clmend_fp16_lgamma(x);
}
