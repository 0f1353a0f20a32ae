// Sums and products of doubles. Each first takes a short way that is right for the usual operands,
// which are far from zero and infinity and do not cancel much, and then checks that they were such.
//
// A "head" is the sign and the exponent's field as one number. Sums of heads modulo 4096 add the
// exponents and multiply the signs at once.
#include "general64.cl"
#include "words.cl"
#pragma once

// A compiler that does not optimise, as Mesa's, would only pay for both ways.
#ifdef __OPTIMIZE__
enum { SOFT_TRIES_SHORT_WAY = true };
#else
enum { SOFT_TRIES_SHORT_WAY = false };
#endif

enum { SOFT_HEAD_SIGN = 0x800, SOFT_HEAD_EXPONENT = 0x7FF };

uint soft_head(ulong a) { return soft_high(a) >> 20; }

// Zero for magnitudes from 2^-255 to 2^257, and otherwise at least 512.
uint soft_extremity(ulong a) { return (soft_head(a) - 768) & 0x600; }

ulong soft_usual_significand(ulong a) {
  return soft_join(soft_blend(0xFFFFF, soft_high(a), 0x100000), (uint)a);
}

// The significand of `a` in 128 bits, `distance` below bit 125, and with the sign of `heads`.
uint4 soft_aligned_term(ulong a, uint heads, uint distance) {
  const long term = soft_usual_significand(a) << 9;
  return soft_spread(heads & SOFT_HEAD_SIGN ? -term : term, distance);
}

// How far a signed sum must move left for its leading bit to come to bit 126. Above 63 if that bit
// is not in the highest word.
uint soft_slack(uint4 sum) { return soft_sign_run(sum.w) - 1; }

// The double nearest to a sum whose bit 125 stands for `head`, given its sign as bit 31. Rounding
// to nearest even is the same on both sides of zero, so a negative sum is rounded first and negated
// afterwards.
ulong soft_round_words(uint4 sum, uint slack, uint head, uint sign) {
  const uint high = soft_funnel_left(sum.w, sum.z, slack);
  const uint low = soft_funnel_left(sum.z, sum.y, slack);
  const uint breaks_tie = soft_funnel_left(sum.y, 0, slack) | sum.x | (low & 0x400);
  const ulong biased = soft_add_with_carry(soft_join(high, low), 0x1FF, breaks_tie);
  const ulong rounded = (sign ? 0x3FF - biased : biased) >> 10;
  return soft_join(soft_high(rounded) + (((head - slack) << 20) ^ sign), (uint)rounded);
}

ulong clmend_soft64_negate(ulong a) { return a ^ SOFT_SIGN; }

ulong clmend_soft64_add(ulong a, ulong b) {
  if (SOFT_TRIES_SHORT_WAY) {
    const bool in_order = soft_magnitude(a) >= soft_magnitude(b);
    const ulong large = in_order ? a : b;
    const ulong small = in_order ? b : a;
    const uint heads = soft_head(large) - soft_head(small);
    // From a distance of 63 the smaller term cannot change the sum, so it may as well be zero.
    const uint4 term = soft_aligned_term(small, heads, min(heads & SOFT_HEAD_EXPONENT, 63u));
    const uint4 sum = soft_words((soft_usual_significand(large) << 9) + soft_join(term.w, term.z),
                                 soft_join(term.y, term.x));
    const uint slack = soft_slack(sum);
    const ulong result = soft_round_words(sum, slack, soft_head(large), 0);
    if ((soft_extremity(large) | slack) < 64)
      return result;
  }
  return soft_general_add(a, b);
}

ulong clmend_soft64_subtract(ulong a, ulong b) {
  return clmend_soft64_add(a, clmend_soft64_negate(b));
}

// a * b + term, where the product has its units at bit 104 + `lift`.
uint4 soft_usual_product(ulong a, ulong b, int lift, uint4 term) {
  return soft_multiply_add_words(soft_usual_significand(a), soft_usual_significand(b) << lift,
                                 term);
}

// What bit 125 stands for there.
uint soft_product_head(ulong a, ulong b, int lift) {
  return soft_head(a) + soft_head(b) - SOFT_BIAS + 21 - lift;
}

ulong clmend_soft64_multiply(ulong a, ulong b) {
  if (SOFT_TRIES_SHORT_WAY) {
    const uint4 product = soft_usual_product(a, b, 0, soft_words(0, 0));
    const ulong result =
        soft_round_words(product, 22 - (product.w >> 9), soft_product_head(a, b, 0), 0);
    if ((soft_extremity(a) | soft_extremity(b)) == 0)
      return result;
  }
  return soft_general_multiply(a, b);
}

// A second try, for an addend that is up to 2^45 times the product, as in a long sum. The product
// moves down by a word. The addend has no bit in the lowest one, which is only there to break ties.
LARGE ulong soft_accumulate(ulong a, ulong b, ulong c) {
  const uint head = soft_product_head(a, b, 8 - 32);
  const uint heads = head - soft_head(c);
  const uint distance = heads & SOFT_HEAD_EXPONENT;
  if ((soft_extremity(b) | soft_extremity(c) | distance) > 28)
    return soft_general_fma(a, b, c);
  const uint4 product = soft_usual_product(a, b, 8, soft_words(0, 0));
  uint4 sum =
      soft_add_above_first(soft_aligned_term(c, heads, distance), soft_join(product.w, product.z));
  sum.x = product.x | product.y;
  return soft_round_words(sum, soft_slack(sum), head, sum.w & 0x80000000u);
}

// The product stays in place and the addend moves to meet it, from 2^19 times its size to 2^-44.
// Their sum is exact. If `b` and `c` are usual and the distance is in range, `a` must be normal.
ulong clmend_soft64_fma(ulong a, ulong b, ulong c) {
  if (SOFT_TRIES_SHORT_WAY) {
    const uint head = soft_product_head(a, b, 2);
    const uint heads = head - soft_head(c);
    const uint distance = heads & SOFT_HEAD_EXPONENT;
    const uint4 sum = soft_usual_product(a, b, 2, soft_aligned_term(c, heads, distance));
    const uint slack = soft_slack(sum);
    const ulong result = soft_round_words(sum, slack, head, sum.w & 0x80000000u);
    const bool usual = (soft_extremity(b) | soft_extremity(c) | distance | slack) < 64;
    return usual ? result : soft_accumulate(a, b, c);
  }
  return soft_general_fma(a, b, c);
}
