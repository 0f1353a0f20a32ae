// The sign and the class of a half. They are read from its bits, which no math option can loosen.
#include "../library.h"
#pragma once
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define HALF_SIGN 0x8000
#define HALF_INFINITY 0x7C00
#define HALF_QUIET_NAN 0x7E00
#define HALF_ONE 0x3C00
#define HALF_LEADING_BIT 0x0400
#define HALF_FRACTION 0x03FF

half half_of_bits(uint bits) { return as_half((ushort)bits); }

// Magnitudes are ordered as integers, with NaN above infinity.
uint half_magnitude(half x) { return as_ushort(x) & ~HALF_SIGN; }

half half_with_sign_of(half x, uint magnitude) {
  return half_of_bits((as_ushort(x) & HALF_SIGN) | magnitude);
}

bool half_is_negative(half x) { return as_ushort(x) >= HALF_SIGN; }
bool half_is_zero(half x) { return half_magnitude(x) == 0; }
bool half_is_finite(half x) { return half_magnitude(x) < HALF_INFINITY; }
bool half_is_infinite(half x) { return half_magnitude(x) == HALF_INFINITY; }
bool half_is_nan(half x) { return half_magnitude(x) > HALF_INFINITY; }
