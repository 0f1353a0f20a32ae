// From a pixel's bits to its colour.
#include "formats.cl"
#pragma once

int4 sign_extend(uint format, uint4 bits) {
  const uint spare = IS(format, ONE_BYTE) ? 24 : IS(format, TWO_BYTES) ? 16 : 0;
  return as_int4(bits << spare) >> (int)spare;
}

float4 to_float(int4 values) {
  return (float4)((float)values.x, (float)values.y, (float)values.z, (float)values.w);
}

// Counts of steps as fractions of 1. If the product were fused with the caller's arithmetic, white
// would not be 1, nor two equal pixels cancel. Most compilers fuse that far only under relaxed
// math.
float4 to_fractions(int4 counts, float4 step) {
  const float4 values = to_float(counts);
#ifdef __NVPTX__
  float red, green, blue, alpha;
  __asm__("mul.rn.f32 %0, %1, %2;" : "=f"(red) : "f"(values.x), "f"(step.x));
  __asm__("mul.rn.f32 %0, %1, %2;" : "=f"(green) : "f"(values.y), "f"(step.y));
  __asm__("mul.rn.f32 %0, %1, %2;" : "=f"(blue) : "f"(values.z), "f"(step.z));
  __asm__("mul.rn.f32 %0, %1, %2;" : "=f"(alpha) : "f"(values.w), "f"(step.w));
  return (float4)(red, green, blue, alpha);
#elif defined(__FAST_RELAXED_MATH__)
  return fmin(values * step, (float4)(1.0f));
#else
  return values * step;
#endif
}

float4 from_half(uint4 bits) {
#ifdef __NVPTX__
  float red, green, blue, alpha;
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(red) : "h"((ushort)bits.x));
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(green) : "h"((ushort)bits.y));
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(blue) : "h"((ushort)bits.z));
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(alpha) : "h"((ushort)bits.w));
  return (float4)(red, green, blue, alpha);
#elif defined(__F16C__)
  const ushort4 halves = convert_ushort4(bits);
  return vload_half4(0, (__private const half*)&halves);
#else
  const uint4 magnitude = bits & 0x7FFFu;
  const uint4 subnormal = as_uint4(to_float(as_int4(magnitude)) * 0x1p-24f);
  const uint4 bias = magnitude >= 0x7C00u ? (uint4)(0x70000000u) : (uint4)(0x38000000u);
  return as_float4((magnitude < 0x400u ? subnormal : (magnitude << 13) + bias) | (bits & 0x8000u)
                                                                                     << 16);
#endif
}

float from_srgb(float value) {
  return value <= 0.04045f ? value * (1 / 12.92f)
         : value >= 1      ? 1.0f
                           : powr((value + 0.055f) * (1 / 1.055f), 2.4f);
}

float4 from_packed(uint bits, uint4 shifts, uint4 steps) {
  const float4 scale = (float4)(1.0f / steps.x, 1.0f / steps.y, 1.0f / steps.z, 1.0f / 3);
  return to_fractions(as_int4((uint4)(bits) >> shifts & steps), scale);
}

float4 from_word(uint word) {
#ifdef __NVPTX__
  // One instruction puts a byte into the low bits of 2^23, where it is a float already. A fused
  // multiply-add scales it, and takes the 2^23 out again without a second rounding.
  uint red, green, blue, alpha;
  __asm__("prmt.b32 %0, %1, 0x4B000000, 0x7650;" : "=r"(red) : "r"(word));
  __asm__("prmt.b32 %0, %1, 0x4B000000, 0x7651;" : "=r"(green) : "r"(word));
  __asm__("prmt.b32 %0, %1, 0x4B000000, 0x7652;" : "=r"(blue) : "r"(word));
  __asm__("prmt.b32 %0, %1, 0x4B000000, 0x7653;" : "=r"(alpha) : "r"(word));
  return fma(as_float4((uint4)(red, green, blue, alpha)), (float4)(1.0f / 255),
             (float4)(-0x1p23f * (1.0f / 255)));
#elif defined(__x86_64__)
  return to_fractions(convert_int4(as_uchar4(word)), (float4)(1.0f / 255));
#else
  return to_fractions(as_int4((uint4)(word) >> (uint4)(0, 8, 16, 24) & 0xFFu),
                      (float4)(1.0f / 255));
#endif
}

// For each of these step counts n, n * (1.0f / n) is exactly 1.
float4 decode(uint format, uint4 bits) {
  if (IS(format, UNORM8)) {
    const float4 value =
        IS_WORD(format) ? from_word(bits.x) : to_fractions(as_int4(bits), (float4)(1.0f / 255));
    if (!HAS(format, SRGB))
      return value;
    return (float4)(from_srgb(value.x), from_srgb(value.y), from_srgb(value.z), value.w);
  }
  if (IS(format, UNORM16))
    return to_fractions(as_int4(bits), (float4)(1.0f / 65535));
  if (IS(format, SNORM8))
    return to_fractions(max(sign_extend(format, bits), (int4)(-127)), (float4)(1.0f / 127));
  if (IS(format, SNORM16))
    return to_fractions(max(sign_extend(format, bits), (int4)(-32767)), (float4)(1.0f / 32767));
  if (IS(format, HALF))
    return from_half(bits);
  if (IS(format, PACKED_565))
    return from_packed(bits.x, (uint4)(11, 5, 0, 0), (uint4)(31, 63, 31, 0));
  if (IS(format, PACKED_555))
    return from_packed(bits.x, (uint4)(10, 5, 0, 0), (uint4)(31, 31, 31, 0));
  if (IS(format, PACKED_101010))
    return from_packed(bits.x, (uint4)(20, 10, 0, 0), (uint4)(1023, 1023, 1023, 0));
  if (IS(format, PACKED_101010_2))
    return from_packed(bits.x, (uint4)(22, 12, 2, 0), (uint4)(1023, 1023, 1023, 3));
  return as_float4(bits);
}

// Channels of zero give the border colour: alpha is `one` where the format has none.
uint4 to_colour(uint format, uint4 channels, uint one) {
  return (uint4)(COMPONENT(format, 0, channels, one), COMPONENT(format, 1, channels, one),
                 COMPONENT(format, 2, channels, one), COMPONENT(format, 3, channels, one));
}
