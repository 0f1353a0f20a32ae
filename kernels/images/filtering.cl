// A sample's channels as floats: one tap, or a blend of several on one, two or three axes.
#include "interior.cl"
#pragma once

OVERLOADED float4 tap(__global uchar* pixels, uint8 image, uint sampler, int axes, int4 at) {
  return decode(format_of(image), texel(pixels, image, sampler, axes, at));
}

OVERLOADED float4 tap(__global uchar* pixels, uint8 image, uint sampler, int axes, float4 at) {
  return decode(format_of(image), texel(pixels, image, sampler, axes, at));
}

// Linear filtering on one axis: the two taps, and the bits of the second's weight.
int4 taps_on_axis(float at, uint sampler, int size) {
  // With the bound between them, no option or pragma can fuse the product with the subtraction.
  // Unrounded, a coordinate at a pixel's centre would give some weight to a neighbour.
  const float shifted = bound(unnormalize(at, sampler, size)) - 0.5f;
  const int below = round_down(shifted);
  return (int4)(wrap(below, sampler, size), wrap(below + 1, sampler, size),
                as_int(shifted - (float)below), 0);
}

float4 blend(float4 first, float4 second, int4 taps) {
  const float weight = as_float(taps.z);
  return (1 - weight) * first + weight * second;
}

float4 filter_slice(__global uchar* pixels, uint8 image, uint sampler, int axes, int4 x, int4 y,
                    int z) {
  const float right = as_float(x.z);
  const float lower = as_float(y.z);
  return (1 - right) * (1 - lower) * tap(pixels, image, sampler, axes, (int4)(x.s0, y.s0, z, 0)) +
         right * (1 - lower) * tap(pixels, image, sampler, axes, (int4)(x.s1, y.s0, z, 0)) +
         (1 - right) * lower * tap(pixels, image, sampler, axes, (int4)(x.s0, y.s1, z, 0)) +
         right * lower * tap(pixels, image, sampler, axes, (int4)(x.s1, y.s1, z, 0));
}

OVERLOADED float4 clmend_filter_on_1(__global uchar* pixels, uint8 image, uint sampler, float4 at) {
  const int4 x = taps_on_axis(at.x, sampler, width(image));
  const int y = layer(at.y, height(image));
  const int z = layer(at.z, depth(image));
  return blend(tap(pixels, image, sampler, 1, (int4)(x.s0, y, z, 0)),
               tap(pixels, image, sampler, 1, (int4)(x.s1, y, z, 0)), x);
}

OVERLOADED float4 clmend_filter_on_2(__global uchar* pixels, uint8 image, uint sampler, float4 at) {
  // A compiler that runs both ways of a branch, as Mesa's does, would only lose by this.
#if defined(__NVPTX__) || defined(__x86_64__)
  const float left = first_tap(at.x, sampler, width(image));
  const float top = first_tap(at.y, sampler, height(image));
  if (__builtin_expect(has_both_taps(left, width(image)) & has_both_taps(top, height(image)), 1))
    return inner_slice(pixels, image, split_tap(left), split_tap(top), layer(at.z, depth(image)));
#endif
  const int4 x = taps_on_axis(at.x, sampler, width(image));
  const int4 y = taps_on_axis(at.y, sampler, height(image));
  const int z = layer(at.z, depth(image));
  return filter_slice(pixels, image, sampler, 2, x, y, z);
}

OVERLOADED float4 clmend_filter_on_3(__global uchar* pixels, uint8 image, uint sampler, float4 at) {
#if defined(__NVPTX__) || defined(__x86_64__)
  const float left = first_tap(at.x, sampler, width(image));
  const float top = first_tap(at.y, sampler, height(image));
  const float front = first_tap(at.z, sampler, depth(image));
  if (__builtin_expect(has_both_taps(left, width(image)) & has_both_taps(top, height(image)) &
                           has_both_taps(front, depth(image)),
                       1)) {
    const uint2 column = split_tap(left), row = split_tap(top), slice = split_tap(front);
    return weigh(inner_slice(pixels, image, column, row, slice.s0),
                 inner_slice(pixels, image, column, row, slice.s0 + 1), slice);
  }
#endif
  const int4 x = taps_on_axis(at.x, sampler, width(image));
  const int4 y = taps_on_axis(at.y, sampler, height(image));
  const int4 z = taps_on_axis(at.z, sampler, depth(image));
  return blend(filter_slice(pixels, image, sampler, 3, x, y, z.s0),
               filter_slice(pixels, image, sampler, 3, x, y, z.s1), z);
}

// Integer coordinates are never filtered.
OVERLOADED float4 clmend_filter_on_1(__global uchar* pixels, uint8 image, uint sampler, int4 at) {
  return tap(pixels, image, sampler, 1, at);
}

OVERLOADED float4 clmend_filter_on_2(__global uchar* pixels, uint8 image, uint sampler, int4 at) {
  return tap(pixels, image, sampler, 2, at);
}

OVERLOADED float4 clmend_filter_on_3(__global uchar* pixels, uint8 image, uint sampler, int4 at) {
  return tap(pixels, image, sampler, 3, at);
}
