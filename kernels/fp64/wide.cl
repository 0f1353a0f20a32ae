// The numbers in which the math functions work: a sign, 64 bits of significand and an int for an
// exponent. With 11 bits to spare and no overflow, plain formulas are accurate enough.
//
// There are no special values. Zero is a number far too small for a double, and infinity one far
// too large, so that 1 / 0, x + 0 and the signs of zeros come out right by themselves.
#include "double_fields.cl"
#include "fixed128.cl"
#pragma once
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The significand is .x, in Q63 and at least 1. In .y, the sign is above the exponent.
typedef ulong2 wide;

enum { WIDE_INFINITE_EXPONENT = 1 << 20 };

wide wide_make(ulong significand, int exponent, bool is_negative) {
  return (wide)(significand, (ulong)is_negative << 63 | (uint)exponent);
}

int wide_exponent(wide a) { return (int)a.y; }

bool wide_is_negative(wide a) { return (long)a.y < 0; }

// For the result of a cancellation, or of widening a zero.
bool wide_is_zero(wide a) { return wide_exponent(a) == -WIDE_INFINITE_EXPONENT; }

// Compares magnitudes.
bool wide_is_smaller(wide a, wide b) {
  return wide_exponent(a) == wide_exponent(b) ? a.x < b.x : wide_exponent(a) < wide_exponent(b);
}

wide wide_power_of_two(int exponent) { return wide_make(1UL << 63, exponent, false); }

wide wide_one(void) { return wide_power_of_two(0); }

wide wide_abs(wide a) { return (wide)(a.x, (ulong)(uint)a.y); }

wide wide_negate_if(wide a, bool negates) { return (wide)(a.x, a.y ^ (ulong)negates << 63); }

wide wide_scale(wide a, int exponent) {
  return wide_make(a.x, wide_exponent(a) + exponent, wide_is_negative(a));
}

// For a significand in Q63 of any size.
wide wide_normalise(ulong significand, int exponent, bool is_negative) {
  const int shift = (int)clz(significand);
  return wide_make(significand << shift | 1UL << 63,
                   significand == 0 ? -WIDE_INFINITE_EXPONENT : exponent - shift, is_negative);
}

// `point` is the number of fraction bits.
wide wide_from_fixed(long value, int point) {
  return wide_normalise(abs(value), 63 - point, value < 0);
}

// Not through a long, since Mesa finds `(long)n < 0` false for every int.
wide wide_from_int(int n) { return wide_normalise(abs(n), 63, n < 0); }

// Rounds to nearest, since pow multiplies this error by up to 1,000.
LARGE wide wide_from_fixed128(fixed128 value, int point) {
  const bool is_negative = (long)value.hi < 0;
  const fixed128 magnitude = fixed128_negate_if(value, is_negative);
  if (magnitude.hi == 0)
    return wide_normalise(magnitude.lo, 63 - point, is_negative);
  const int shift = (int)clz(magnitude.hi);
  const ulong kept = fixed128_window(magnitude.hi, magnitude.lo, shift);
  const ulong half_bit = magnitude.lo << shift >> 63;
  return wide_make(max(kept, kept + half_bit), 127 - point - shift, is_negative);
}

// The result must fit.
long wide_to_fixed(wide a, int point) {
  const int shift = 63 - point - wide_exponent(a);
  const ulong magnitude = shift < 64 ? a.x >> shift : 0;
  return wide_is_negative(a) ? -magnitude : magnitude;
}

// The magnitude modulo 2, in Q63: 0 for an even integer or infinity, and 1 for an odd one. What is
// too small to show, even zero, is no integer.
ulong wide_modulo_two(wide a) {
  const int shift = clamp(wide_exponent(a), -63, 63);
  return shift < 0 ? a.x >> -shift : a.x << shift;
}

// A NaN becomes infinite.
wide wide_from_double(double x) {
  const ulong bits = as_ulong(x);
  const int field = (int)(bits >> 52) & 0x7FF;
  const ulong significand = bits << 12 >> 1 | (field == 0 ? 0 : 1UL << 63);
  const int exponent = field == 0x7FF ? WIDE_INFINITE_EXPONENT : max(field, 1) - 1023;
  return wide_normalise(significand, exponent, (long)bits < 0);
}

// Rounds to nearest, with a tie towards zero, and also to a subnormal, zero or infinity.
double wide_to_double(wide a) {
  const int field = wide_exponent(a) + 1023;
  const int shift = 10 + max(1 - field, 0);
  const ulong halves = shift < 64 ? (a.x - 1) >> shift : 0;
  // The leading bit adds 1 to the field, and a carry out of the rounding adds another.
  const ulong finite = ((ulong)max(field - 1, 0) << 52) + ((halves + 1) >> 1);
  return as_double((field < 0x7FF ? finite : DOUBLE_INFINITY) | (a.y & DOUBLE_SIGN));
}

// The result for an argument outside the domain. A NaN keeps its payload.
double nan_for_argument(double x) {
  return as_double((isnan(x) ? as_ulong(x) : 0) | DOUBLE_QUIET_NAN);
}

double nan_for_arguments(double x, double y) { return nan_for_argument(isnan(x) ? x : y); }
