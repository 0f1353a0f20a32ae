// Comparisons of doubles. Each gives 0 or 1.
#include "binary64.cl"
#pragma once

// An integer in the order of the values. Both zeros give 0.
long soft_rank(ulong a) {
  const long magnitude = (long)soft_magnitude(a);
  return soft_is_negative(a) ? -magnitude : magnitude;
}

bool soft_are_ordered(ulong a, ulong b) { return !soft_is_nan(a) && !soft_is_nan(b); }

int clmend_soft64_is_true(ulong a) { return soft_magnitude(a) != 0; }

int clmend_soft64_equal(ulong a, ulong b) {
  return ((a == b) && !soft_is_nan(a)) || (soft_magnitude(a | b) == 0);
}

int clmend_soft64_not_equal(ulong a, ulong b) { return !clmend_soft64_equal(a, b); }

int clmend_soft64_less(ulong a, ulong b) {
  return soft_are_ordered(a, b) && (soft_rank(a) < soft_rank(b));
}

int clmend_soft64_less_equal(ulong a, ulong b) {
  return soft_are_ordered(a, b) && (soft_rank(a) <= soft_rank(b));
}

int clmend_soft64_greater(ulong a, ulong b) { return clmend_soft64_less(b, a); }

int clmend_soft64_greater_equal(ulong a, ulong b) { return clmend_soft64_less_equal(b, a); }
