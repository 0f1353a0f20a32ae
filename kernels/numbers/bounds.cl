// Each gives the limit for NaN. The builtins are one instruction on a GPU, and the comparisons on a
// CPU.
#include "../library.h"
#pragma once

float at_least(float value, float limit) {
#ifdef __NVPTX__
  return fmax(value, limit);
#else
  return value > limit ? value : limit;
#endif
}

float at_most(float value, float limit) {
#ifdef __NVPTX__
  return fmin(value, limit);
#else
  return value < limit ? value : limit;
#endif
}
