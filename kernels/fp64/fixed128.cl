// Fixed-point numbers in two's complement, most of 128 bits. In "Q116", 116 bits are fraction.
#include "../library.h"
#pragma once

typedef ulong2 fixed128;

// This and the next are made of short products, since Mesa is slow to compile a 64-bit mul_hi.
fixed128 fixed128_product(ulong a, ulong b) {
  const ulong low = (ulong)(uint)a * (uint)b;
  const ulong first = (a >> 32) * (uint)b + (low >> 32);
  const ulong second = (b >> 32) * (uint)a + (uint)first;
  const ulong high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
  return (fixed128)(second << 32 | (uint)low, high);
}

// mul_hi, to within 2.
long fixed_high_product(long a, long b) {
  return (a >> 32) * (b >> 32) + ((a >> 32) * (uint)b >> 32) + ((b >> 32) * (uint)a >> 32) + 1;
}

fixed128 fixed128_add(fixed128 a, fixed128 b) {
  const ulong low = a.lo + b.lo;
  return (fixed128)(low, a.hi + b.hi + (low < a.lo));
}

fixed128 fixed128_negate_if(fixed128 a, bool negates) {
  return negates ? (fixed128)(-a.lo, ~a.hi + (a.lo == 0)) : a;
}

// The 64 bits that follow the first `skipped`, which is below 64.
ulong fixed128_window(ulong high, ulong low, int skipped) {
  return high << skipped | low >> 1 >> (63 - skipped);
}

// For a number that is not negative, and a count from 1 to 127.
fixed128 fixed128_shift_right(fixed128 a, int count) {
  return count < 64 ? (fixed128)(fixed128_window(a.hi, a.lo, 64 - count), a.hi >> count)
                    : (fixed128)(a.hi >> (count - 64), 0UL);
}
