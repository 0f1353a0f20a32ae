// Comparisons of halves. Each gives 0 or 1.
#include "conversions16.cl"
#pragma once

int clmend_soft16_is_true(ushort a) { return (a & 0x7FFF) != 0; }

int clmend_soft16_equal(ushort a, ushort b) {
  return clmend_soft16_to_float(a) == clmend_soft16_to_float(b);
}

int clmend_soft16_not_equal(ushort a, ushort b) { return !clmend_soft16_equal(a, b); }

int clmend_soft16_less(ushort a, ushort b) {
  return clmend_soft16_to_float(a) < clmend_soft16_to_float(b);
}

int clmend_soft16_less_equal(ushort a, ushort b) {
  return clmend_soft16_to_float(a) <= clmend_soft16_to_float(b);
}

int clmend_soft16_greater(ushort a, ushort b) { return clmend_soft16_less(b, a); }

int clmend_soft16_greater_equal(ushort a, ushort b) { return clmend_soft16_less_equal(b, a); }
