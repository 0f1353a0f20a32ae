// Integers of 128 bits, as a ulong2 whose `lo` and `hi` are what they say.
#include "binary64.cl"
#pragma once

// Of two factors below 2^63, so that the middle terms cannot carry.
ulong2 soft_wide_product(ulong a, ulong b) {
  const ulong low = (ulong)(uint)a * (uint)b;
  const ulong middle = (ulong)(uint)a * soft_high(b) + (ulong)soft_high(a) * (uint)b + (low >> 32);
  const ulong high = (ulong)soft_high(a) * soft_high(b) + (middle >> 32);
  return (ulong2)(soft_join((uint)middle, (uint)low), high);
}

ulong2 soft_wide_sum(ulong2 a, ulong2 b) {
  const ulong low = a.lo + b.lo;
  return (ulong2)(low, a.hi + b.hi + (low < a.lo ? 1 : 0));
}

ulong2 soft_wide_negated_if(bool negate, ulong2 a) {
  return (ulong2)(negate ? -a.lo : a.lo, negate ? (a.lo == 0 ? -a.hi : ~a.hi) : a.hi);
}

// The upper half, rounded to odd.
ulong soft_wide_upper(ulong2 a) { return a.lo == 0 ? a.hi : a.hi | 1; }

// By 0 to 63. Shifts in OpenCL C take their count modulo 64, so `~count` stands for 63 - count.
ulong2 soft_wide_shift_left(ulong2 a, int count) {
  return (ulong2)(a.lo << count, a.hi << count | a.lo >> 1 >> ~count);
}

// Drops 0 to 127 bits.
ulong2 soft_wide_round_to_odd(ulong2 a, int count) {
  const ulong high = a.hi >> count;
  const ulong low = a.hi << 1 << ~count | soft_round_to_odd(a.lo, count);
  return (ulong2)(count < 64 ? low : soft_wide_upper((ulong2)(low, high)), count < 64 ? high : 0);
}
