// Linear filtering where every tap is inside the image, as nearly all are. One test then stands for
// all the clamps, wraps and borders, and the taps of a row are neighbours in memory.
#include "addressing.cl"
#include "decoding.cl"
#pragma once

// The coordinate of the first tap, with the second's weight as its fraction. The subtraction must
// not be fused with a product before it; see taps_on_axis.
float first_tap(float at, uint sampler, int size) {
  const float scaled = unnormalize(at, sampler, size);
#ifdef __NVPTX__
  float shifted;
  __asm__("sub.rn.f32 %0, %1, 0f3F000000;" : "=f"(shifted) : "f"(scaled));
  return shifted;
#else
  return at_least(scaled, -1.5f) - 0.5f;
#endif
}

// As bits, negative numbers and NaN lie above every size. An int, so that answers join by &.
int has_both_taps(float first, int size) { return as_uint(first) < as_uint((float)(size - 1)); }

// The whole part of such a coordinate, and the bits of its fraction.
uint2 split_tap(float first) {
#ifdef __NVPTX__
  // Conversions run at a quarter of the speed of additions.
  float biased, whole, fraction;
  __asm__("add.rz.f32 %0, %1, 0f4B000000;" : "=f"(biased) : "f"(first));
  __asm__("sub.rn.f32 %0, %1, 0f4B000000;" : "=f"(whole) : "f"(biased));
  __asm__("sub.rn.f32 %0, %1, %2;" : "=f"(fraction) : "f"(first), "f"(whole));
  return (uint2)(as_uint(biased) - 0x4B000000u, as_uint(fraction));
#else
  const int whole = (int)first;
  return (uint2)((uint)whole, as_uint(first - (float)whole));
#endif
}

float4 weigh(float4 first, float4 second, uint2 tap) {
  const float weight = as_float(tap.y);
  return (1 - weight) * first + weight * second;
}

float4 inner_tap(__global uchar* pixels, uint format, uint row_start, uint column) {
  return decode(format, load(pixels + (size_t)row_start * pixel_size(format), format, column));
}

float4 inner_slice(__global uchar* pixels, uint8 image, uint2 x, uint2 y, uint z) {
  const uint format = format_of(image);
  const uint upper = index_of(image, x.s0, y.s0, z);
  const uint lower = upper + row_pitch(image);
  const float4 first = inner_tap(pixels, format, upper, 0);
  const float4 second = inner_tap(pixels, format, upper, 1);
  const float4 third = inner_tap(pixels, format, lower, 0);
  const float4 fourth = inner_tap(pixels, format, lower, 1);
  if (HAS(format, ONE_VALUE))
    return weigh(weigh(first, second, x), weigh(third, fourth, x), y);
  // Several channels share the products of the weights.
  const float right = as_float(x.s1), below = as_float(y.s1);
  return (1 - right) * (1 - below) * first + right * (1 - below) * second +
         (1 - right) * below * third + right * below * fourth;
}
