// Sums and products of any doubles, rounded to nearest even. Each computes as if its operands were
// finite, and at the end selects the result for those that are not.
#include "wide_integers.cl"
#pragma once

LARGE ulong soft_general_add(ulong a, ulong b) {
  const bool in_order = soft_magnitude(a) >= soft_magnitude(b);
  const ulong large = in_order ? a : b;
  const ulong small = in_order ? b : a;
  const int exponent = soft_exponent(large);
  const int distance = min(exponent - soft_exponent(small), 63);
  const ulong aligned = soft_round_to_odd(soft_significand(small) << 9, distance);
  const ulong sum = (soft_significand(large) << 9) + (soft_is_negative(a ^ b) ? -aligned : aligned);
  // A subnormal sum stops short of bit 62.
  const int shift = min(soft_headroom(sum), exponent);
  const ulong finite = sum == 0
                           ? a & b & SOFT_SIGN
                           : soft_pack(exponent + 1 - shift, sum << shift) | (large & SOFT_SIGN);
  const bool invalid = soft_is_nan(large) | ((a ^ b) == SOFT_SIGN);
  return soft_magnitude(large) < SOFT_INFINITY ? finite : invalid ? SOFT_NAN : large;
}

// Its leading one is at bit 124 or 125.
ulong2 soft_product_significand(ulong a, ulong b) {
  return soft_wide_product(soft_normal_significand(a), soft_normal_significand(b));
}

// The exponent of a product whose leading one is at bit 124.
int soft_product_exponent(ulong a, ulong b) {
  return soft_normal_exponent(a) + soft_normal_exponent(b) - SOFT_BIAS;
}

bool soft_either_is_zero(ulong a, ulong b) {
  return (soft_magnitude(a) == 0) || (soft_magnitude(b) == 0);
}

bool soft_both_are_finite(ulong a, ulong b) {
  return max(soft_exponent(a), soft_exponent(b)) < SOFT_TOP_EXPONENT;
}

bool soft_product_is_nan(ulong a, ulong b) {
  return soft_is_nan(a) || soft_is_nan(b) ||
         (soft_either_is_zero(a, b) && !soft_both_are_finite(a, b));
}

LARGE ulong soft_general_multiply(ulong a, ulong b) {
  const ulong product = soft_wide_upper(soft_product_significand(a, b));
  const int shift = 2 - (int)(product >> 61);
  const ulong finite =
      soft_pack_gradually(soft_product_exponent(a, b) + 2 - shift, product << shift);
  const ulong magnitude = soft_product_is_nan(a, b)     ? SOFT_NAN
                          : !soft_both_are_finite(a, b) ? SOFT_INFINITY
                          : soft_either_is_zero(a, b)   ? 0
                                                        : finite;
  return magnitude | ((a ^ b) & SOFT_SIGN);
}

// The magnitude for an exponent that belongs to bit 124 of a sum which is not zero.
ulong soft_pack_wide(int exponent, ulong2 sum) {
  const bool cancelled = sum.hi == 0;
  const ulong high = cancelled ? sum.lo >> 1 : sum.hi;
  const ulong low = cancelled ? sum.lo << 63 : sum.lo;
  const int shift = soft_headroom(high);
  const ulong2 normal = (ulong2)(low << shift, high << shift | low >> 1 >> ~shift);
  return soft_pack_gradually(exponent + 2 - shift - (cancelled ? 63 : 0), soft_wide_upper(normal));
}

LARGE ulong soft_general_fma(ulong a, ulong b, ulong c) {
  // Both terms start at bit 124, and end in at least 20 zeros. So the one that moves right loses
  // bits only if it is too small to cancel the other.
  const ulong2 product = soft_product_significand(a, b);
  const ulong addend = soft_normal_significand(c) >> 2;
  const int product_exponent = soft_product_exponent(a, b);
  const int lead = product_exponent - soft_normal_exponent(c);
  const bool in_order = (lead >= 0) || (addend == 0);
  const ulong2 large = (ulong2)(in_order ? product.lo : 0, in_order ? product.hi : addend);
  const ulong2 small = (ulong2)(in_order ? 0 : product.lo, in_order ? addend : product.hi);
  const ulong2 aligned = soft_wide_round_to_odd(small, min(max(lead, -lead), 127));
  const bool subtracts = soft_is_negative(a ^ b ^ c);
  const ulong2 sum = soft_wide_sum(large, soft_wide_negated_if(subtracts, aligned));
  const ulong magnitude = soft_pack_wide(product_exponent - (in_order ? 0 : lead),
                                         soft_wide_negated_if(soft_is_negative(sum.hi), sum));
  const ulong sign = ((in_order ? a ^ b : c) ^ sum.hi) & SOFT_SIGN;

  const bool product_is_finite = soft_both_are_finite(a, b);
  const bool addend_is_finite = soft_exponent(c) < SOFT_TOP_EXPONENT;
  const bool invalid = soft_product_is_nan(a, b) || soft_is_nan(c) ||
                       (!product_is_finite && !addend_is_finite && subtracts);
  return invalid                                          ? SOFT_NAN
         : !product_is_finite                             ? SOFT_INFINITY | ((a ^ b) & SOFT_SIGN)
         : (sum.lo | sum.hi) == 0 && addend_is_finite     ? (a ^ b) & c & SOFT_SIGN
         : !addend_is_finite || soft_either_is_zero(a, b) ? c
                                                          : magnitude | sign;
}
