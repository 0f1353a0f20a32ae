// From coordinates to pixels. `axes` is the number of axes that are addressed and filtered; the one
// after them picks an array's layer, and has size 1 in other images. Every index is clamped as an
// integer, so no coordinate reaches outside the image.

//: clmend_index clmend_clamp
CLMEND_FUNCTION int clmend_clamp(int at, int size) {
  const int below = at < size - 1 ? at : size - 1;
  return below > 0 ? below : 0;
}

CLMEND_FUNCTION uint clmend_index(uint8 image, int x, int y, int z) {
  return (uint)z * CLMEND_SLICE_PITCH(image) + (uint)y * CLMEND_ROW_PITCH(image) + (uint)x;
}

//: clmend_texel CLMEND_ADDRESSING
#define CLMEND_ADDRESSING(sampler)                                                                 \
  ((sampler) & (CLK_ADDRESS_NONE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_ADDRESS_CLAMP |                 \
                CLK_ADDRESS_REPEAT | CLK_ADDRESS_MIRRORED_REPEAT))

CLMEND_OVERLOAD uint4 clmend_texel(__global uchar* pixels, uint8 image, uint sampler, int axes,
                                   int4 at) {
  const int x = clmend_clamp(at.x, CLMEND_WIDTH(image));
  const int y = clmend_clamp(at.y, CLMEND_HEIGHT(image));
  const int z = clmend_clamp(at.z, CLMEND_DEPTH(image));
  const uint4 bits = clmend_load(pixels, CLMEND_FORMAT(image), clmend_index(image, x, y, z));
  // Not `x != at.x`, which NVIDIA's compiler gets wrong once it has fused the clamp.
  const bool is_outside = ((uint)at.x >= (uint)CLMEND_WIDTH(image)) |
                          ((axes > 1) & ((uint)at.y >= (uint)CLMEND_HEIGHT(image))) |
                          ((axes > 2) & ((uint)at.z >= (uint)CLMEND_DEPTH(image)));
  return CLMEND_ADDRESSING(sampler) == CLK_ADDRESS_CLAMP && is_outside ? (uint4)(0u) : bits;
}

// NaN, infinities and huge values come out beyond any image, but where they convert safely.
CLMEND_FUNCTION float clmend_bound(float at) {
  const float above = CLMEND_AT_LEAST(at, -2.0f);
  return CLMEND_AT_MOST(above, 0x1p30f);
}

CLMEND_FUNCTION int clmend_floor(float bounded) {
#ifdef __NVPTX__
  return convert_int_rtn(bounded);
#else
  const int truncated = (int)bounded;
  return truncated - ((float)truncated > bounded);
#endif
}

CLMEND_FUNCTION int clmend_layer(float at, int size) {
  return clmend_clamp((int)rint(clmend_bound(at)), size);
}

// A coordinate in pixels.
CLMEND_FUNCTION float clmend_unnormalize(float at, uint sampler, int size) {
  if ((sampler & (CLK_NORMALIZED_COORDS_TRUE | CLK_NORMALIZED_COORDS_FALSE)) !=
      CLK_NORMALIZED_COORDS_TRUE)
    return at;
  if (CLMEND_ADDRESSING(sampler) == CLK_ADDRESS_REPEAT)
    at -= floor(at);
  if (CLMEND_ADDRESSING(sampler) == CLK_ADDRESS_MIRRORED_REPEAT)
    at = fabs(at - 2 * rint(0.5f * at));
  return at * (float)size;
}

CLMEND_FUNCTION int clmend_wrap(int at, uint sampler, int size) {
  if (CLMEND_ADDRESSING(sampler) != CLK_ADDRESS_REPEAT)
    return at;
  return at < 0 ? at + size : at >= size ? at - size : at;
}

CLMEND_FUNCTION int clmend_nearest(float at, uint sampler, int size) {
  return clmend_wrap(clmend_floor(clmend_bound(clmend_unnormalize(at, sampler, size))), sampler,
                     size);
}

CLMEND_OVERLOAD uint4 clmend_texel(__global uchar* pixels, uint8 image, uint sampler, int axes,
                                   float4 at) {
  const int x = clmend_nearest(at.x, sampler, CLMEND_WIDTH(image));
  const int y = axes > 1 ? clmend_nearest(at.y, sampler, CLMEND_HEIGHT(image))
                         : clmend_layer(at.y, CLMEND_HEIGHT(image));
  const int z = axes > 2 ? clmend_nearest(at.z, sampler, CLMEND_DEPTH(image))
                         : clmend_layer(at.z, CLMEND_DEPTH(image));
  return clmend_texel(pixels, image, sampler, axes, (int4)(x, y, z, 0));
}

//: clmend_tap
CLMEND_OVERLOAD float4 clmend_tap(__global uchar* pixels, uint8 image, uint sampler, int axes,
                                  int4 at) {
  return clmend_decode(CLMEND_FORMAT(image), clmend_texel(pixels, image, sampler, axes, at));
}

CLMEND_OVERLOAD float4 clmend_tap(__global uchar* pixels, uint8 image, uint sampler, int axes,
                                  float4 at) {
  return clmend_decode(CLMEND_FORMAT(image), clmend_texel(pixels, image, sampler, axes, at));
}

// Linear filtering on one axis: the two taps, and the bits of the second's weight.
CLMEND_FUNCTION int4 clmend_taps(float at, uint sampler, int size, bool is_layer) {
  const float shifted = clmend_bound(clmend_unnormalize(at, sampler, size) - 0.5f);
  const int below = clmend_floor(shifted);
  return (int4)(is_layer ? clmend_layer(at, size) : clmend_wrap(below, sampler, size),
                clmend_wrap(below + 1, sampler, size), as_int(shifted - (float)below), 0);
}

CLMEND_FUNCTION float4 clmend_blend(float4 first, float4 second, int4 taps) {
  const float weight = as_float(taps.z);
  return (1 - weight) * first + weight * second;
}

CLMEND_FUNCTION float4 clmend_filter_row(__global uchar* pixels, uint8 image, uint sampler,
                                         int axes, int4 x, int y, int z) {
  return clmend_blend(clmend_tap(pixels, image, sampler, axes, (int4)(x.s0, y, z, 0)),
                      clmend_tap(pixels, image, sampler, axes, (int4)(x.s1, y, z, 0)), x);
}

CLMEND_FUNCTION float4 clmend_filter_slice(__global uchar* pixels, uint8 image, uint sampler,
                                           int axes, int4 x, int4 y, int z) {
  const float right = as_float(x.z);
  const float lower = as_float(y.z);
  return (1 - right) * (1 - lower) *
             clmend_tap(pixels, image, sampler, axes, (int4)(x.s0, y.s0, z, 0)) +
         right * (1 - lower) * clmend_tap(pixels, image, sampler, axes, (int4)(x.s1, y.s0, z, 0)) +
         (1 - right) * lower * clmend_tap(pixels, image, sampler, axes, (int4)(x.s0, y.s1, z, 0)) +
         right * lower * clmend_tap(pixels, image, sampler, axes, (int4)(x.s1, y.s1, z, 0));
}

#define CLMEND_DEFINE_FILTER(axes, value)                                                          \
  CLMEND_OVERLOAD float4 clmend_filter_##axes(__global uchar* pixels, uint8 image, uint sampler,   \
                                              float4 at) {                                         \
    const int4 x = clmend_taps(at.x, sampler, CLMEND_WIDTH(image), false);                         \
    const int4 y = clmend_taps(at.y, sampler, CLMEND_HEIGHT(image), axes < 2);                     \
    const int4 z = clmend_taps(at.z, sampler, CLMEND_DEPTH(image), axes < 3);                      \
    return value;                                                                                  \
  }                                                                                                \
  CLMEND_OVERLOAD float4 clmend_filter_##axes(__global uchar* pixels, uint8 image, uint sampler,   \
                                              int4 at) {                                           \
    return clmend_tap(pixels, image, sampler, axes, at);                                           \
  }

CLMEND_DEFINE_FILTER(1, clmend_filter_row(pixels, image, sampler, 1, x, y.s0, z.s0))
CLMEND_DEFINE_FILTER(2, clmend_filter_slice(pixels, image, sampler, 2, x, y, z.s0))
CLMEND_DEFINE_FILTER(3, clmend_blend(clmend_filter_slice(pixels, image, sampler, 3, x, y, z.s0),
                                     clmend_filter_slice(pixels, image, sampler, 3, x, y, z.s1), z))

//: clmend_put
// A write outside the image is dropped.
CLMEND_FUNCTION void clmend_put(__global uchar* pixels, uint8 image, int4 at, uint4 bits) {
  if (((uint)at.x < (uint)CLMEND_WIDTH(image)) & ((uint)at.y < (uint)CLMEND_HEIGHT(image)) &
      ((uint)at.z < (uint)CLMEND_DEPTH(image)))
    clmend_store(pixels, CLMEND_FORMAT(image), clmend_index(image, at.x, at.y, at.z), bits);
}
