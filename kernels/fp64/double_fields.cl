// Takes a double apart and puts one together. A few integer instructions do here what would
// otherwise take an emulated operation.
#include "../library.h"
#pragma once
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define DOUBLE_SIGN 0x8000000000000000UL
#define DOUBLE_INFINITY 0x7FF0000000000000UL
#define DOUBLE_QUIET_NAN 0x7FF8000000000000UL
#define DOUBLE_ONE 0x3FF0000000000000UL
#define DOUBLE_LEADING_BIT 0x0010000000000000UL
#define DOUBLE_FRACTION 0x000FFFFFFFFFFFFFUL

// Magnitudes are ordered as integers, with NaN above infinity.
ulong double_magnitude(double x) { return as_ulong(x) & ~DOUBLE_SIGN; }

double double_with_sign_of(double x, ulong magnitude) {
  return as_double((as_ulong(x) & DOUBLE_SIGN) | magnitude);
}

bool double_is_negative(double x) { return as_long(x) < 0; }
bool double_is_zero(double x) { return double_magnitude(x) == 0; }
bool double_is_finite(double x) { return double_magnitude(x) < DOUBLE_INFINITY; }
bool double_is_infinite(double x) { return double_magnitude(x) == DOUBLE_INFINITY; }
bool double_is_nan(double x) { return double_magnitude(x) > DOUBLE_INFINITY; }

// -1023 for zero and subnormals, and 1024 for infinity and NaN.
int double_stored_exponent(double x) { return (int)(double_magnitude(x) >> 52) - 1023; }

bool double_is_normal_exponent(int exponent) { return exponent >= -1022 && exponent <= 1023; }

int double_subnormal_shift(double x) { return max((int)clz(double_magnitude(x)) - 11, 0); }

// A finite x other than zero is significand * 2^(exponent - 52), with the leading bit set.
ulong double_significand(double x) {
  return (as_ulong(x) << double_subnormal_shift(x) & DOUBLE_FRACTION) | DOUBLE_LEADING_BIT;
}

int double_exponent(double x) {
  return max(double_stored_exponent(x), -1022) - double_subnormal_shift(x);
}

// What to add so that dropping the low bits in `dropped` rounds to nearest, with ties to even.
ulong double_bias_to_even(ulong bits, ulong dropped) {
  return (bits & (dropped + 1)) != 0 ? (dropped + 1) >> 1 : dropped >> 1;
}

// The magnitude with these parts, rounded if it is subnormal.
ulong double_from_parts(ulong significand, int exponent) {
  const int shift = clamp(-1022 - exponent, 0, 54);
  const ulong rounded =
      (significand + double_bias_to_even(significand, (1UL << shift) - 1)) >> shift;
  // The leading bit carries into the exponent.
  return exponent > 1023 ? DOUBLE_INFINITY : ((ulong)max(exponent + 1022, 0) << 52) + rounded;
}
