// Sums and products of doubles.
#include "general64.cl"
#pragma once

ulong clmend_soft64_negate(ulong a) { return a ^ SOFT_SIGN; }

ulong clmend_soft64_add(ulong a, ulong b) { return soft_general_add(a, b); }

ulong clmend_soft64_subtract(ulong a, ulong b) {
  return clmend_soft64_add(a, clmend_soft64_negate(b));
}

ulong clmend_soft64_multiply(ulong a, ulong b) { return soft_general_multiply(a, b); }

ulong clmend_soft64_fma(ulong a, ulong b, ulong c) { return soft_general_fma(a, b, c); }
