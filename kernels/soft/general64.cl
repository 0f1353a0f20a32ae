// Sums and products of any doubles, rounded to nearest even.
#include "wide_integers.cl"
#pragma once

LARGE ulong soft_general_add(ulong a, ulong b) {
  const bool in_order = soft_magnitude(a) >= soft_magnitude(b);
  const ulong large = in_order ? a : b;
  const ulong small = in_order ? b : a;
  if (soft_magnitude(large) >= SOFT_INFINITY)
    return soft_is_nan(large) || (a ^ b) == SOFT_SIGN ? SOFT_NAN : large;

  const int exponent = soft_exponent(large);
  const int distance = min(exponent - soft_exponent(small), 63);
  const ulong aligned = soft_round_to_odd(soft_significand(small) << 9, distance);
  const ulong sum = (soft_significand(large) << 9) + (soft_is_negative(a ^ b) ? -aligned : aligned);
  // A subnormal sum stops short of bit 62.
  const int shift = min(soft_headroom(sum), exponent);
  const ulong result = soft_pack(exponent + 1 - shift, sum << shift) | (large & SOFT_SIGN);
  return sum == 0 ? a & b & SOFT_SIGN : result;
}

// Of magnitudes in order, of which the larger is not finite.
ulong soft_unbounded_product(ulong large, ulong small) {
  return large == SOFT_INFINITY && small != 0 ? SOFT_INFINITY : SOFT_NAN;
}

LARGE ulong soft_general_multiply(ulong a, ulong b) {
  const ulong sign = (a ^ b) & SOFT_SIGN;
  const ulong large = max(soft_magnitude(a), soft_magnitude(b));
  const ulong small = min(soft_magnitude(a), soft_magnitude(b));
  if (large >= SOFT_INFINITY)
    return soft_unbounded_product(large, small) | sign;

  // If the larger is subnormal too, the product rounds to zero wherever its leading one is.
  const ulong product = soft_wide_upper(
      soft_wide_product(soft_significand(large) << 10, soft_normal_significand(small)));
  const int carry = (int)(product >> 61);
  const int exponent = soft_exponent(large) + soft_normal_exponent(small) - SOFT_BIAS + carry;
  const ulong magnitude = soft_pack_gradually(exponent, product << (2 - carry));
  return (small == 0 ? 0 : magnitude) | sign;
}

// The magnitude for a sum below 2^127, and an exponent of at least 1 that belongs to its bit 126.
ulong soft_pack_wide(int exponent, ulong2 sum) {
  const int leap = sum.hi == 0 && exponent > 63 ? 63 : 0;
  const ulong2 near = soft_wide_shift_left(sum, leap);
  const int step = min(soft_headroom(near.hi), exponent - leap - 1);
  return soft_pack(exponent - leap - step, soft_wide_upper(soft_wide_shift_left(near, step)));
}

LARGE ulong soft_general_fma(ulong a, ulong b, ulong c) {
  const ulong sign = (a ^ b) & SOFT_SIGN;
  const ulong large = max(soft_magnitude(a), soft_magnitude(b));
  const ulong small = min(soft_magnitude(a), soft_magnitude(b));
  if (large >= SOFT_INFINITY) {
    const ulong product = soft_unbounded_product(large, small) | sign;
    return soft_is_nan(c) || (product ^ c) == SOFT_SIGN ? SOFT_NAN : product;
  }
  if (small == 0 || soft_magnitude(c) >= SOFT_INFINITY)
    return soft_is_nan(c) ? SOFT_NAN : c == SOFT_SIGN ? sign : c;

  // Both terms have their units at bit 124, and end in at least 20 zeros. So the one that moves
  // right loses only bits far below the result's last place, even if an operand is subnormal.
  const ulong2 product = soft_wide_product(soft_significand(a) << 10, soft_significand(b) << 10);
  const ulong2 addend = (ulong2)(0, soft_significand(c) << 8);
  const int product_exponent = soft_exponent(a) + soft_exponent(b) - SOFT_BIAS;
  const int exponent = max(product_exponent, soft_exponent(c));
  const int distance = min(exponent - min(product_exponent, soft_exponent(c)), 127);
  const bool in_order = exponent == product_exponent;
  const ulong2 aligned = soft_wide_round_to_odd(in_order ? addend : product, distance);
  const ulong2 sum = soft_wide_sum(in_order ? product : addend,
                                   soft_wide_negated_if(soft_is_negative(sign ^ c), aligned));
  const ulong magnitude =
      soft_pack_wide(exponent + 2, soft_wide_negated_if(soft_is_negative(sum.hi), sum));
  // Only signs are chosen between, because of the quirk selects-as-floats.
  const ulong result = magnitude | ((in_order ? sign : c & SOFT_SIGN) ^ (sum.hi & SOFT_SIGN));
  return (sum.lo | sum.hi) == 0 ? 0 : result;
}
