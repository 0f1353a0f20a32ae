// The fields of a double, taken apart and put together. Nothing here branches: Mesa runs both sides
// of a branch, and pays for each in build time.
#include "rounding.cl"
#pragma once

#define SOFT_SIGN 0x8000000000000000UL

#define SOFT_INFINITY 0x7FF0000000000000UL

#define SOFT_NAN 0x7FF8000000000000UL

enum { SOFT_BIAS = 1023, SOFT_TOP_EXPONENT = 2047 };

uint soft_high(ulong bits) { return (uint)(bits >> 32); }

ulong soft_join(uint high, uint low) { return (ulong)high << 32 | low; }

ulong soft_magnitude(ulong a) { return a & ~SOFT_SIGN; }

bool soft_is_negative(ulong a) { return a >> 63; }

bool soft_is_nan(ulong a) { return soft_magnitude(a) > SOFT_INFINITY; }

// Biased. Subnormals have the scale of exponent 1.
int soft_exponent(ulong a) { return max((int)(soft_high(a) >> 20 & SOFT_TOP_EXPONENT), 1); }

// With its leading one at bit 52, unless it is subnormal.
ulong soft_significand(ulong a) {
  return soft_magnitude(a) - ((ulong)(soft_exponent(a) - 1) << 52);
}

// How far a value below 2^63 must move left to have its leading one at bit 62.
int soft_headroom(ulong value) { return (int)clz(value) - 1; }

// The significand with its leading one at bit 62, and the exponent that goes with that.
ulong soft_normal_significand(ulong a) {
  const ulong significand = soft_significand(a);
  return significand << soft_headroom(significand);
}

int soft_normal_exponent(ulong a) {
  return soft_exponent(a) + 10 - soft_headroom(soft_significand(a));
}

// The magnitude for an exponent from 1 to 4094, and a significand with its leading one at bit 62,
// or lower if the exponent is 1. That one adds to the exponent's field, as does a carry from
// rounding.
ulong soft_pack(int exponent, ulong significand) {
  const ulong rounded = soft_round_off(significand, 10, CLMEND_RTE, false);
  return min(((ulong)(exponent - 1) << 52) + rounded, SOFT_INFINITY);
}

// The same for an exponent that may be below 1.
ulong soft_pack_gradually(int exponent, ulong significand) {
  const int raised = max(exponent, 1);
  return soft_pack(raised, soft_round_to_odd(significand, min(raised - exponent, 63)));
}
