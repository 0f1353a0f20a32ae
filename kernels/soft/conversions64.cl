// Between doubles and the other types. Floats are handled as bits, since a device may flush their
// subnormals. Conversions to integers saturate, and give 0 for NaN.
#include "binary64.cl"
#pragma once

// value * 2^scale, which is zero or a normal double.
ulong soft_scaled(uint value, int scale) {
  const int zeros = (int)clz(value);
  const ulong field = (ulong)(SOFT_BIAS + 30 + scale - zeros) << 52;
  return value == 0 ? 0 : field + ((ulong)value << (21 + zeros));
}

ulong clmend_soft64_from_uint(uint value) { return soft_scaled(value, 0); }

ulong clmend_soft64_from_int(int value) {
  const uint magnitude = value < 0 ? -(uint)value : (uint)value;
  return soft_scaled(magnitude, 0) | (value < 0 ? SOFT_SIGN : 0);
}

ulong soft_from_magnitude(ulong magnitude, int mode, bool negative) {
  const int zeros = (int)clz(magnitude);
  const ulong rounded =
      soft_round_off(soft_round_to_odd(magnitude << zeros, 1), 10, mode, negative);
  return magnitude == 0 ? 0 : ((ulong)(SOFT_BIAS + 62 - zeros) << 52) + rounded;
}

ulong clmend_soft64_from_ulong(ulong value, int mode) {
  return soft_from_magnitude(value, mode, false);
}

ulong clmend_soft64_from_long(long value, int mode) {
  const ulong sign = (ulong)value & SOFT_SIGN; // Mesa finds `value < 0` false for a widened int.
  return soft_from_magnitude(abs(value), mode, sign != 0) | sign;
}

ulong clmend_soft64_from_float(float value) {
  const uint bits = as_uint(value) & 0x7FFFFFFFu;
  const ulong widened = (ulong)bits << 29;
  const ulong magnitude = bits < 0x00800000u    ? soft_scaled(bits, -149)
                          : bits < 0x7F800000u  ? widened + ((ulong)(SOFT_BIAS - 127) << 52)
                          : bits == 0x7F800000u ? SOFT_INFINITY
                                                : widened | SOFT_NAN;
  return magnitude | soft_join(as_uint(value) ^ bits, 0);
}

// The number of bits of the significand that lie below the units.
int soft_fraction_bits(ulong a) { return SOFT_BIAS + 52 - soft_exponent(a); }

// The magnitude as an integer. From 2^52 on it is only known to be at least 2^51.
ulong soft_small_integer(ulong a, int mode) {
  const int count = clamp(soft_fraction_bits(a), 1, 63);
  return soft_is_nan(a) ? 0 : soft_round_off(soft_significand(a), count, mode, soft_is_negative(a));
}

// The magnitude as an integer, or ULONG_MAX if it is larger.
ulong soft_integer(ulong a, int mode) {
  const int zeros = -soft_fraction_bits(a);
  return zeros < 0 || soft_is_nan(a) ? soft_small_integer(a, mode)
         : zeros < 12                ? soft_significand(a) << zeros
                                     : ULONG_MAX;
}

uint clmend_soft64_to_uint(ulong a, int mode) {
  return soft_is_negative(a) ? 0 : (uint)min(soft_small_integer(a, mode), (ulong)UINT_MAX);
}

int clmend_soft64_to_int(ulong a, int mode) {
  const uint magnitude = (uint)min(soft_small_integer(a, mode), INT_MAX + (a >> 63));
  return as_int(soft_is_negative(a) ? -magnitude : magnitude);
}

ulong clmend_soft64_to_ulong(ulong a, int mode) {
  return soft_is_negative(a) ? 0 : soft_integer(a, mode);
}

long clmend_soft64_to_long(ulong a, int mode) {
  const ulong magnitude = min(soft_integer(a, mode), LONG_MAX + (a >> 63));
  return as_long(soft_is_negative(a) ? -magnitude : magnitude);
}

// A float with the sign of `a`, and the given magnitude if `a` is finite.
float soft_narrowed(ulong a, uint finite) {
  const uint magnitude = soft_is_nan(a)                       ? (uint)(a >> 29) | 0x7FC00000u
                         : soft_magnitude(a) == SOFT_INFINITY ? 0x7F800000u
                                                              : finite;
  return as_float((magnitude & 0x7FFFFFFFu) | (soft_high(a) & 0x80000000u));
}

float clmend_soft64_to_float(ulong a, int mode) {
  const bool negative = soft_is_negative(a);
  const int exponent = soft_exponent(a) - SOFT_BIAS + 127;
  const int count = clamp(30 - exponent, 29, 63);
  const uint rounded = ((uint)(clamp(exponent, 1, 255) - 1) << 23) +
                       (uint)soft_round_off(soft_significand(a), count, mode, negative);
  return soft_narrowed(a, min(rounded, soft_overflows(mode, negative) ? 0x7F800000u : 0x7F7FFFFFu));
}

// Rounds to odd, and keeps finite values that are not zero among the normal floats. The result
// rounds to the same half as `a` does, in every mode.
float clmend_soft64_to_odd_float(ulong a) {
  const ulong normal = clamp(soft_magnitude(a), 0x3810000000000000UL, 0x47EFFFFFE0000000UL);
  const ulong rounded = soft_round_to_odd(normal - ((ulong)(SOFT_BIAS - 127) << 52), 29);
  return soft_narrowed(a, soft_magnitude(a) == 0 ? 0 : (uint)rounded);
}
