// Arithmetic on wide numbers. It truncates: sums and products keep 63 bits, the others about 60.
#include "math_constants.cl"
#include "polynomials.cl"
#pragma once

// An exact cancellation gives +0.
LARGE wide wide_add(wide a, wide b) {
  const bool swaps = wide_is_smaller(a, b);
  const wide large = swaps ? b : a;
  const wide small = swaps ? a : b;
  const int exponent = wide_exponent(large);
  const int gap = exponent - wide_exponent(small);
  const ulong aligned = gap < 64 ? small.x >> gap : 0;
  if ((long)(a.y ^ b.y) < 0)
    return wide_normalise(large.x - aligned, exponent,
                          wide_is_negative(large) & (large.x != aligned));
  const ulong sum = large.x + aligned;
  const int carry = sum < aligned;
  return wide_make(sum >> carry | 1UL << 63, exponent + carry, wide_is_negative(large));
}

wide wide_subtract(wide a, wide b) { return wide_add(a, wide_negate_if(b, true)); }

LARGE wide wide_multiply(wide a, wide b) {
  const fixed128 product = fixed128_product(a.x, b.x);
  const int carry = (int)(product.hi >> 63);
  return wide_make(carry ? product.hi : product.hi << 1 | product.lo >> 63,
                   wide_exponent(a) + wide_exponent(b) + carry, (long)(a.y ^ b.y) < 0);
}

wide wide_multiply_fixed(wide a, long b, int point) {
  return wide_multiply(a, wide_from_fixed(b, point));
}

// The square in Q64, for the polynomial of an even or odd function.
long wide_fixed_square(wide a) { return wide_to_fixed(wide_multiply(a, a), 64); }

// The product in Q64, with nothing lost above that. One of 2^60 or more only stays that large.
fixed128 wide_fixed_product(wide a, wide b) {
  const int shift = clamp(62 - wide_exponent(a) - wide_exponent(b), 2, 127);
  return fixed128_negate_if(fixed128_shift_right(fixed128_product(a.x, b.x), shift),
                            (long)(a.y ^ b.y) < 0);
}

// With y a little under 1 / b, and e = 1 - b y, the quotient is a y (1 + e + e^2 + ...).
LARGE wide wide_divide(wide a, wide b) {
  const ulong y = (ulong)(0xFFFFFFFFu / ((uint)(b.x >> 48) + 1)) << 47; // Q64, good to 14 bits.
  const ulong e = ~mul_hi(b.x, y) << 1;
  const ulong square = mul_hi(e, e);
  const ulong series = e + square + mul_hi(e + square, square);
  const ulong estimate = mul_hi(a.x, y);
  return wide_normalise(estimate + mul_hi(estimate, series), wide_exponent(a) - wide_exponent(b),
                        (long)(a.y ^ b.y) < 0);
}

// Goldschmidt's iteration, in Q62: each step doubles the good bits of a root and its inverse.
LARGE wide wide_sqrt(wide a) {
  long inverse = polynomial_rsqrt((long)(a.x << 1 ^ 1UL << 63));
  long root = mul_hi(a.x, (ulong)inverse << 1);
  const long first_step = ((1L << 60) - fixed_high_product(root, inverse)) * 8;
  root += fixed_high_product(root, first_step);
  inverse += fixed_high_product(inverse, first_step);
  root += fixed_high_product(root, ((1L << 60) - fixed_high_product(root, inverse)) * 8);
  const wide result = wide_normalise(root, (wide_exponent(a) >> 1) + 1, false);
  return wide_exponent(a) & 1 ? wide_multiply(result, wide_sqrt_2()) : result;
}
