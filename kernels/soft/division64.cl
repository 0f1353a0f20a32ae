// Quotients and square roots of doubles, by long division with digits of about 18 bits. A float
// estimates each digit from below, and the exact remainder carries the shortfall into the next.
#include "general64.cl"
#pragma once

// 1 - 2^-20. It keeps an estimate below the truth while the floats behind it are off by less than
// 2^-20 in all, which is twice what OpenCL allows them.
#define SOFT_UNDERESTIMATE 0x1.FFFFEp-1f

// `scaled` is below 2^31. Signed conversions are the quicker ones.
uint soft_digit(ulong scaled, float factor) { return (uint)(int)((float)(int)scaled * factor); }

// The remainder stays below twice the divisor, so its terms may wrap around.
uint soft_take_digit(ulong* remainder, ulong divisor, float reciprocal) {
  const uint digit = soft_digit(*remainder >> 23, reciprocal);
  *remainder = (*remainder << 18) - digit * divisor;
  return digit;
}

// For a divisor of 53 bits and a quotient from 1 to 2: that quotient times 2^62, rounded to odd.
ulong soft_divide_significands(ulong dividend, ulong divisor) {
  const float reciprocal = 0x1p18f * SOFT_UNDERESTIMATE / (float)(int)(divisor >> 23);
  ulong remainder = dividend;
  ulong quotient = 0;
  REPEAT(place, 3)
    quotient = (quotient << 18) + soft_take_digit(&remainder, divisor, reciprocal);
  const bool exact = (remainder == 0) || (remainder == divisor);
  return (quotient << 8) + (remainder >= divisor ? 256 : 0) + (exact ? 0 : 1);
}

LARGE ulong clmend_soft64_divide(ulong a, ulong b) {
  const ulong dividend = soft_normal_significand(a) >> 10;
  // The explicit one keeps the estimates in range when the divisor is zero.
  const ulong divisor = soft_normal_significand(b) >> 10 | 1UL << 52;
  const int shift = dividend < divisor ? 1 : 0;
  const int exponent = soft_normal_exponent(a) - soft_normal_exponent(b) + SOFT_BIAS - shift;
  const ulong finite =
      soft_pack_gradually(exponent, soft_divide_significands(dividend << shift, divisor));
  const bool vanishes = (soft_magnitude(a) == 0) || (soft_magnitude(b) == SOFT_INFINITY);
  const bool diverges = (soft_magnitude(b) == 0) || (soft_magnitude(a) == SOFT_INFINITY);
  const bool invalid = soft_is_nan(a) || soft_is_nan(b) || (vanishes && diverges);
  const ulong magnitude = invalid ? SOFT_NAN : diverges ? SOFT_INFINITY : vanishes ? 0 : finite;
  return magnitude | ((a ^ b) & SOFT_SIGN);
}

// For x from 1 to 4, given as x * 2^52: its root times 2^53, rounded down. The root has 19, then
// 36, then 53 bits of fraction, and each time falls short by less than two in its last place.
ulong soft_root_of_significand(ulong x) {
  const float inverse = SOFT_UNDERESTIMATE * rsqrt((float)(int)(x >> 23) * 0x1p-29f);
  const ulong coarse = soft_digit(x >> 23, inverse * 0x1p-10f);
  const ulong finer =
      (coarse << 17) + soft_digit((x - (coarse * coarse << 14)) >> 7, inverse * 0x1p-10f);
  const ulong root =
      (finer << 17) + soft_digit(((x << 20) - finer * finer) >> 10, inverse * 0x1p-10f);
  return (x << 54) - root * root > 2 * root ? root + 1 : root;
}

LARGE ulong clmend_soft64_sqrt(ulong a) {
  const int doubled_exponent = soft_normal_exponent(a) + SOFT_BIAS;
  const ulong significand = soft_normal_significand(a) >> 10 | 1UL << 52;
  const ulong root = soft_root_of_significand(significand << (doubled_exponent & 1));
  // A root is never halfway between two doubles, nor subnormal.
  const ulong finite = ((ulong)((doubled_exponent >> 1) - 1) << 52) + ((root + 1) >> 1);
  const bool is_own_root = (soft_magnitude(a) == 0) || (a == SOFT_INFINITY);
  return is_own_root ? a : a > SOFT_INFINITY ? SOFT_NAN : finite;
}
