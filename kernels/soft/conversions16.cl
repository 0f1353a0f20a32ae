// Between halves and floats. Every half is a normal float, so flushed subnormals do no harm.
#include "rounding.cl"
#pragma once

// What to add to the exponent's field of a half, once that is in a float's place.
enum { SOFT_HALF_REBIAS = (127 - 15) << 23 };

float clmend_soft16_to_float(ushort a) {
#ifdef __NVPTX__
  float value;
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(a));
  return value;
#elif defined(__F16C__)
  return __builtin_load_halff((const half*)&a);
#else
  const int bits = a & 0x7FFF;
  const int normal = (bits << 13) + (bits < 0x7C00 ? SOFT_HALF_REBIAS : 2 * SOFT_HALF_REBIAS);
  const int magnitude = bits < 0x400 ? as_int((float)bits * 0x1p-24f) : normal;
  return as_float((uint)magnitude | (uint)(a & 0x8000) << 16);
#endif
}

// Adding a power of two whose last place is that of the half makes the float adder do the rounding.
uint soft_nearest_half(uint magnitude) {
  const uint bounded = min(magnitude, as_uint(65536.0f));
  const uint scale = max(bounded & 0x7F800000u, as_uint(0x1p-14f));
  const uint shifter = scale + (13 << 23);
  const uint significand = as_uint(as_float(bounded) + as_float(shifter)) - shifter;
  return ((scale - as_uint(0x1p-14f)) >> 13) + significand;
}

uint soft_directed_half(uint magnitude, bool outwards) {
  const uint nearest = soft_nearest_half(magnitude);
  const uint reached = as_uint(clmend_soft16_to_float((ushort)nearest));
  return outwards ? nearest + (reached < magnitude ? 1 : 0)
                  : nearest - (reached > magnitude ? 1 : 0);
}

ushort clmend_soft16_from_float(float value, int mode) {
#ifdef __NVPTX__
  if (mode == CLMEND_RTE) {
    ushort nearest;
    __asm__("cvt.rn.f16.f32 %0, %1;" : "=h"(nearest) : "f"(value));
    return nearest;
  }
#elif defined(__F16C__)
  if (mode == CLMEND_RTE) {
    ushort nearest;
    __builtin_store_halff(value, (half*)&nearest);
    return nearest;
  }
#endif
  const uint magnitude = as_uint(value) & 0x7FFFFFFFu;
  const uint sign = as_uint(value) >> 16 & 0x8000;
  const uint rounded = mode == CLMEND_RTE
                           ? soft_nearest_half(magnitude)
                           : soft_directed_half(magnitude, soft_rounds_outwards(mode, sign != 0));
  return (ushort)((magnitude > 0x7F800000u ? 0x7E00 : rounded) | sign);
}
