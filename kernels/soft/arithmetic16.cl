// Arithmetic on halves. A float has more than twice their precision, so rounding a sum to float
// first changes nothing, and a product is exact.
#include "conversions16.cl"
#pragma once

// NVIDIA's GPUs have them from compute capability 5.3.
bool soft_has_half_instructions(void) {
#ifdef __NVPTX__
  return __nvvm_reflect("__CUDA_ARCH") >= 530;
#else
  return false;
#endif
}

ushort soft_to_half(float value) { return clmend_soft16_from_float(value, CLMEND_RTE); }

ushort clmend_soft16_negate(ushort a) { return a ^ 0x8000; }

ushort clmend_soft16_add(ushort a, ushort b) {
#ifdef __NVPTX__
  if (soft_has_half_instructions()) {
    ushort sum;
    __asm__("add.rn.f16 %0, %1, %2;" : "=h"(sum) : "h"(a), "h"(b));
    return sum;
  }
#endif
  return soft_to_half(clmend_soft16_to_float(a) + clmend_soft16_to_float(b));
}

ushort clmend_soft16_subtract(ushort a, ushort b) {
#ifdef __NVPTX__
  if (soft_has_half_instructions()) {
    ushort difference;
    __asm__("sub.rn.f16 %0, %1, %2;" : "=h"(difference) : "h"(a), "h"(b));
    return difference;
  }
#endif
  return clmend_soft16_add(a, clmend_soft16_negate(b));
}

ushort clmend_soft16_multiply(ushort a, ushort b) {
#ifdef __NVPTX__
  if (soft_has_half_instructions()) {
    ushort product;
    __asm__("mul.rn.f16 %0, %1, %2;" : "=h"(product) : "h"(a), "h"(b));
    return product;
  }
#endif
  return soft_to_half(clmend_soft16_to_float(a) * clmend_soft16_to_float(b));
}

// a + b, rounded to odd. Choosing the larger term first makes the error exact, and hides from
// Mesa's optimiser that it would be zero in real numbers.
float soft_odd_sum(float a, float b) {
  const bool in_order = fabs(a) >= fabs(b);
  const float sum = a + b;
  const float error = (in_order ? b : a) - (sum - (in_order ? a : b));
  const uint truncated = as_uint(sum) - ((as_uint(sum) ^ as_uint(error)) >> 31);
  return fabs(error) > 0 ? as_float(truncated | 1) : sum;
}

ushort clmend_soft16_fma(ushort a, ushort b, ushort c) {
#ifdef __NVPTX__
  if (soft_has_half_instructions()) {
    ushort result;
    __asm__("fma.rn.f16 %0, %1, %2, %3;" : "=h"(result) : "h"(a), "h"(b), "h"(c));
    return result;
  }
#endif
  const float product = clmend_soft16_to_float(a) * clmend_soft16_to_float(b);
#ifdef __FAST_RELAXED_MATH__
  return soft_to_half(product + clmend_soft16_to_float(c));
#else
  return soft_to_half(soft_odd_sum(product, clmend_soft16_to_float(c)));
#endif
}

// A device's quotients and roots may be a few places off, which can cross the point halfway between
// two halves. This finds the nearest float of 12 bits: those include all such points, and are short
// enough to be multiplied back exactly. The bound keeps a NaN from carrying into the sign.
float soft_nearest_landmark(float estimate) {
  return as_float((min(as_uint(estimate) & 0x7FFFFFFFu, 0x7FC00000u) + 0x800) & ~0xFFFu);
}

// Rounds what lies just beside `landmark`, on the side that multiplying back has shown.
ushort soft_half_beside(float landmark, float reached, float wanted) {
  const int step = (reached < wanted ? 1 : 0) - (reached > wanted ? 1 : 0);
  return soft_to_half(as_float(as_int(landmark) + step));
}

ushort clmend_soft16_divide(ushort a, ushort b) {
#ifdef __FAST_RELAXED_MATH__
  return soft_to_half(clmend_soft16_to_float(a) / clmend_soft16_to_float(b));
#else
  const float dividend = clmend_soft16_to_float(a & 0x7FFF);
  const float divisor = clmend_soft16_to_float(b & 0x7FFF);
  const float quotient = soft_nearest_landmark(dividend / divisor);
  return soft_half_beside(quotient, quotient * divisor, dividend) | ((a ^ b) & 0x8000);
#endif
}

ushort clmend_soft16_sqrt(ushort a) {
  const float square = clmend_soft16_to_float(a);
#ifdef __FAST_RELAXED_MATH__
  return soft_to_half(sqrt(square));
#else
  const float root = soft_nearest_landmark(sqrt(square));
  return soft_half_beside(root, root * root, square) | (a & 0x8000);
#endif
}
