// The relational functions of half.
#include "half_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

int clmend_fp16_isfinite(half x) { return half_is_finite(x); }
int clmend_fp16_isinf(half x) { return half_is_infinite(x); }
int clmend_fp16_isnan(half x) { return half_is_nan(x); }
int clmend_fp16_isnormal(half x) {
  return half_is_finite(x) && half_magnitude(x) >= HALF_LEADING_BIT;
}
int clmend_fp16_signbit(half x) { return half_is_negative(x); }

int clmend_fp16_isequal(half x, half y) { return x == y; }
int clmend_fp16_isnotequal(half x, half y) { return x != y; }
int clmend_fp16_isgreater(half x, half y) { return x > y; }
int clmend_fp16_isgreaterequal(half x, half y) { return x >= y; }
int clmend_fp16_isless(half x, half y) { return x < y; }
int clmend_fp16_islessequal(half x, half y) { return x <= y; }
int clmend_fp16_isunordered(half x, half y) { return half_is_nan(x) || half_is_nan(y); }
int clmend_fp16_isordered(half x, half y) { return !clmend_fp16_isunordered(x, y); }
int clmend_fp16_islessgreater(half x, half y) { return clmend_fp16_isordered(x, y) && x != y; }
