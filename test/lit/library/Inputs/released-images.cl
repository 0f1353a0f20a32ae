/* clmend-manifest {"format":1,"images":["read_only 2d"],"driver_images":false,"state":false,"kernels":{"released":{"arity":3,"lowered":[[1,"in","image2d_t","read_only 2d"],[2,"sampler","sampler_t","sampler"]]}}} */
#ifndef CLMEND_HAS_CLMEND_FUNCTION
#define CLMEND_HAS_CLMEND_FUNCTION
#if defined(__OPENCL_C_VERSION__) && __OPENCL_C_VERSION__ >= 120
#define CLMEND_FUNCTION static __attribute__((__always_inline__))
#else
#define CLMEND_FUNCTION __attribute__((__always_inline__))
#endif
#define CLMEND_OVERLOAD CLMEND_FUNCTION __attribute__((__overloadable__))
#endif
#ifndef CLMEND_HAS_CLMEND_AT_LEAST
#define CLMEND_HAS_CLMEND_AT_LEAST
#ifdef __NVPTX__
#define CLMEND_AT_LEAST(value_, limit) fmax(value_, limit)
#define CLMEND_AT_MOST(value_, limit) fmin(value_, limit)
#else
#define CLMEND_AT_LEAST(value_, limit) ((value_) > (limit) ? (value_) : (limit))
#define CLMEND_AT_MOST(value_, limit) ((value_) < (limit) ? (value_) : (limit))
#endif
#endif
#ifndef CLMEND_HAS_CLMEND_JOIN
#define CLMEND_HAS_CLMEND_JOIN
#define CLMEND_PASTE(first_, second_) first_##second_
#define CLMEND_JOIN(first_, second_) CLMEND_PASTE(first_, second_)
#endif
#ifndef CLMEND_HAS_CLMEND_WIDTH
#define CLMEND_HAS_CLMEND_WIDTH
#define CLMEND_WIDTH(image_) (int)(image_).s0
#define CLMEND_HEIGHT(image_) (int)(image_).s1
#define CLMEND_DEPTH(image_) (int)(image_).s2
#define CLMEND_ROW_PITCH(image_) (image_).s3
#define CLMEND_SLICE_PITCH(image_) (image_).s4
#define CLMEND_FORMAT(image_) (image_).s5
#define CLMEND_PIXELS(name_) CLMEND_JOIN(clmend_pixels_, name_)
#endif
#ifndef CLMEND_HAS_CLMEND_BY_FORM
#define CLMEND_HAS_CLMEND_BY_FORM
#define CLMEND_BY_FORM(name_, shape) CLMEND_JOIN(name_, CLMEND_NATIVE_##shape)
#ifndef CLMEND_NATIVE_samplers
#define CLMEND_NATIVE_samplers 0
#endif
#endif
#ifndef CLMEND_HAS_CLMEND_KNOWN
#define CLMEND_HAS_CLMEND_KNOWN
#ifndef CLMEND_KNOWN
#define CLMEND_KNOWN(argument, field, value_) (value_)
#endif
#endif
#ifndef CLMEND_HAS_CLMEND_READ_ONLY
#define CLMEND_HAS_CLMEND_READ_ONLY
#define CLMEND_READ_ONLY __read_only
#define CLMEND_WRITE_ONLY __write_only
#define CLMEND_READ_WRITE __read_write
#endif
#ifndef CLMEND_HAS_CLMEND_TWIN
#define CLMEND_HAS_CLMEND_TWIN
#define CLMEND_TWIN(name_) CLMEND_JOIN(clmend_native_, name_)
#endif
#ifndef CLMEND_HAS_CLMEND_IMAGE_ARG
#define CLMEND_HAS_CLMEND_IMAGE_ARG
#define CLMEND_IMAGE_ARG(shape, access, name_) \
  CLMEND_BY_FORM(CLMEND_IMAGE_ARG_, shape)(shape, access, name_)
#define CLMEND_IMAGE_ARG_0(shape, access, name_) __global uchar* clmend_pixels_##name_
#define CLMEND_IMAGE_ARG_1(shape, access, name_) access image##shape##_t clmend_native_##name_
#define CLMEND_IMAGE_TAIL(shape, name_) CLMEND_BY_FORM(CLMEND_IMAGE_TAIL_, shape)(name_)
#define CLMEND_IMAGE_TAIL_0(name_) , uint8 clmend_layout_##name_
#define CLMEND_IMAGE_TAIL_1(name_) , uint8 clmend_layout_##name_, __global uchar *clmend_pixels_##name_
#define CLMEND_BIND_IMAGE(argument, name_) \
  const uint8 name_ = CLMEND_UNPACK(argument, CLMEND_JOIN(clmend_layout_, name_))
#define CLMEND_UNPACK(argument, layout) \
  (uint8)(CLMEND_KNOWN(argument, 0, layout.s0), CLMEND_KNOWN(argument, 1, layout.s1), \
          CLMEND_KNOWN(argument, 2, layout.s2), CLMEND_KNOWN(argument, 3, layout.s3), \
          CLMEND_KNOWN(argument, 4, layout.s4), CLMEND_KNOWN(argument, 5, layout.s5), 0u, 0u)
#endif
#ifndef CLMEND_HAS_CLMEND_SAMPLER_FLAGS
#define CLMEND_HAS_CLMEND_SAMPLER_FLAGS
#ifndef CLK_ADDRESS_CLAMP_TO_EDGE
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_REPEAT 6
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#define CLK_FILTER_NEAREST 0x10
#define CLK_FILTER_LINEAR 0x20
#endif
#define CLMEND_SAMPLER_FLAGS(word_) \
  (((word_) & 1 ? CLK_NORMALIZED_COORDS_TRUE : CLK_NORMALIZED_COORDS_FALSE) | \
   ((word_) & 16 ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST) | \
   (((word_) & 14) == 2   ? CLK_ADDRESS_CLAMP_TO_EDGE \
    : ((word_) & 14) == 4 ? CLK_ADDRESS_CLAMP \
    : ((word_) & 14) == 6 ? CLK_ADDRESS_REPEAT \
    : ((word_) & 14) == 8 ? CLK_ADDRESS_MIRRORED_REPEAT \
                         : CLK_ADDRESS_NONE))
#endif
#ifndef CLMEND_HAS_CLMEND_SAMPLER_ARG
#define CLMEND_HAS_CLMEND_SAMPLER_ARG
#define CLMEND_SAMPLER_ARG(name_) CLMEND_BY_FORM(CLMEND_SAMPLER_ARG_, samplers)(name_)
#define CLMEND_SAMPLER_ARG_0(name_) uint clmend_word_##name_
#define CLMEND_SAMPLER_ARG_1(name_) sampler_t clmend_native_##name_
#define CLMEND_SAMPLER_TAIL(name_) CLMEND_BY_FORM(CLMEND_SAMPLER_TAIL_, samplers)(name_)
#define CLMEND_SAMPLER_TAIL_0(name_)
#define CLMEND_SAMPLER_TAIL_1(name_) , uint clmend_word_##name_
#define CLMEND_BIND_SAMPLER(argument, name_) \
  const uint name_ = CLMEND_SAMPLER_FLAGS(CLMEND_KNOWN(argument, 5, CLMEND_JOIN(clmend_word_, name_)))
#endif
#ifndef CLMEND_HAS_CLMEND_IS
#define CLMEND_HAS_CLMEND_IS
#define CLMEND_SNORM8 0x1u
#define CLMEND_SNORM16 0x2u
#define CLMEND_UNORM8 0x4u
#define CLMEND_UNORM16 0x8u
#define CLMEND_565 0x10u
#define CLMEND_555 0x20u
#define CLMEND_101010 0x40u
#define CLMEND_INT8 0x80u
#define CLMEND_INT16 0x100u
#define CLMEND_INT32 0x200u
#define CLMEND_UINT8 0x400u
#define CLMEND_UINT16 0x800u
#define CLMEND_UINT32 0x1000u
#define CLMEND_HALF 0x2000u
#define CLMEND_FLOAT 0x4000u
#define CLMEND_101010_2 0x10000u
#define CLMEND_ONE_BYTE (CLMEND_SNORM8 | CLMEND_UNORM8 | CLMEND_INT8 | CLMEND_UINT8)
#define CLMEND_TWO_BYTES \
  (CLMEND_SNORM16 | CLMEND_UNORM16 | CLMEND_565 | CLMEND_555 | CLMEND_INT16 | CLMEND_UINT16 | \
   CLMEND_HALF)
#define CLMEND_FOUR_BYTES \
  (CLMEND_101010 | CLMEND_INT32 | CLMEND_UINT32 | CLMEND_FLOAT | CLMEND_101010_2)
#ifndef CLMEND_CHANNEL_TYPES
#define CLMEND_CHANNEL_TYPES 0xFFFFFFFFu
#define CLMEND_ANY_FORMAT 0xFFFFFFFFu
#define CLMEND_ALL_FORMATS 0u
#endif
#define CLMEND_IS(format_, types) \
  ((CLMEND_CHANNEL_TYPES & (types)) != 0 && \
   ((CLMEND_CHANNEL_TYPES & ~(types)) == 0 || ((types) >> ((format_) & 31) & 1) != 0))
#define CLMEND_BITS(format_, mask) \
  (((CLMEND_ANY_FORMAT ^ CLMEND_ALL_FORMATS) & (mask)) == 0 ? CLMEND_ALL_FORMATS & (mask) \
                                                            : (format_) & (mask))
#define CLMEND_HAS_CHANNELS(format_, count) (CLMEND_BITS(format_, count << 10) != 0)
#define CLMEND_IS_SRGB(format_) (CLMEND_BITS(format_, 0x2000u) != 0)
#define CLMEND_IS_LOOSE(format_) (CLMEND_BITS(format_, 0x4000u) != 0)
#ifdef __ENDIAN_LITTLE__
#define CLMEND_IS_WORD(format_) \
  (CLMEND_IS(format_, CLMEND_UNORM8) && CLMEND_BITS(format_, 0x5000u) == 0x1000u)
#else
#define CLMEND_IS_WORD(format_) false
#endif
#define CLMEND_SOURCE(format_, component) \
  (CLMEND_BITS(format_, 7u << (16 + 4 * component)) >> (16 + 4 * component))
#endif
#ifndef CLMEND_HAS_clmend_load
#define CLMEND_HAS_clmend_load
#define CLMEND_LOAD(type) \
  { \
    __global const type* values_ = (__global const type*)pixels_; \
    if (CLMEND_HAS_CHANNELS(format_, 1)) { \
      bits_ = (uint4)((uint)values_[index_], 0u, 0u, 0u); \
    } else if (CLMEND_HAS_CHANNELS(format_, 2)) { \
      values_ += 2 * (size_t)index_; \
      const type##2 two = CLMEND_IS_LOOSE(format_) ? (type##2)(values_[0], values_[1]) \
                                                  : *(__global const type##2 *)values_; \
      bits_ = (uint4)((uint)two.x, (uint)two.y, 0u, 0u); \
    } else { \
      values_ += 4 * (size_t)index_; \
      const type##4 four = CLMEND_IS_LOOSE(format_) \
                               ? (type##4)(values_[0], values_[1], values_[2], values_[3]) \
                               : *(__global const type##4 *)values_; \
      bits_ = (uint4)((uint)four.x, (uint)four.y, (uint)four.z, (uint)four.w); \
    } \
  }
CLMEND_FUNCTION uint4 clmend_load(__global uchar* pixels_, uint format_, uint index_) {
  uint4 bits_ = (uint4)(0u);
  if (CLMEND_IS_WORD(format_))
    bits_ = (uint4)(((__global const uint*)pixels_)[index_], 0u, 0u, 0u);
  else if (CLMEND_IS(format_, CLMEND_ONE_BYTE))
    CLMEND_LOAD(uchar)
  else if (CLMEND_IS(format_, CLMEND_TWO_BYTES))
    CLMEND_LOAD(ushort)
  else if (CLMEND_IS(format_, CLMEND_FOUR_BYTES))
    CLMEND_LOAD(uint)
  return bits_;
}
#endif
#ifndef CLMEND_HAS_clmend_to_colour
#define CLMEND_HAS_clmend_to_colour
#define CLMEND_COMPONENT(component) \
  (CLMEND_SOURCE(format_, component) == 0   ? channels_.x \
   : CLMEND_SOURCE(format_, component) == 1 ? channels_.y \
   : CLMEND_SOURCE(format_, component) == 2 ? channels_.z \
   : CLMEND_SOURCE(format_, component) == 3 ? channels_.w \
   : CLMEND_SOURCE(format_, component) == 4 ? 0u \
                                           : one_)
CLMEND_FUNCTION uint4 clmend_to_colour(uint format_, uint4 channels_, uint one_) {
  return (uint4)(CLMEND_COMPONENT(0), CLMEND_COMPONENT(1), CLMEND_COMPONENT(2),
                 CLMEND_COMPONENT(3));
}
#endif
#ifndef CLMEND_HAS_clmend_signed
#define CLMEND_HAS_clmend_signed
CLMEND_FUNCTION int4 clmend_signed(uint format_, uint4 bits_) {
  const uint spare_ = CLMEND_IS(format_, CLMEND_ONE_BYTE)    ? 24
                     : CLMEND_IS(format_, CLMEND_TWO_BYTES) ? 16
                                                           : 0;
  return as_int4(bits_ << spare_) >> (int)spare_;
}
#endif
#ifndef CLMEND_HAS_clmend_decode
#define CLMEND_HAS_clmend_decode
CLMEND_FUNCTION float4 clmend_to_float(int4 values_) {
  return (float4)((float)values_.x, (float)values_.y, (float)values_.z, (float)values_.w);
}
CLMEND_FUNCTION float4 clmend_from_half(uint4 bits_) {
  const uint4 magnitude_ = bits_ & 0x7FFFu;
  const uint4 subnormal_ = as_uint4(clmend_to_float(as_int4(magnitude_)) * 0x1p-24f);
  const uint4 bias_ = magnitude_ >= 0x7C00u ? (uint4)(0x70000000u) : (uint4)(0x38000000u);
  return as_float4((magnitude_ < 0x400u ? subnormal_ : (magnitude_ << 13) + bias_) | (bits_ & 0x8000u)
                                                                                     << 16);
}
CLMEND_FUNCTION float clmend_from_srgb(float value_) {
  return value_ <= 0.04045f ? value_ * (1 / 12.92f)
         : value_ >= 1      ? 1.0f
                           : powr((value_ + 0.055f) * (1 / 1.055f), 2.4f);
}
CLMEND_FUNCTION float4 clmend_from_packed(uint bits_, uint4 shifts_, uint4 steps_) {
  const float4 scale_ = (float4)(1.0f / steps_.x, 1.0f / steps_.y, 1.0f / steps_.z, 1.0f / 3);
  return clmend_to_float(as_int4((uint4)(bits_) >> shifts_ & steps_)) * scale_;
}
#ifdef __NVPTX__
#define CLMEND_BYTE_AS_FLOAT(result, word_, selector) \
  __asm__("prmt.b32 %0, %1, 0x4B000000, " #selector ";" : "=r_"(result) : "r_"(word_))
CLMEND_FUNCTION float4 clmend_from_word(uint word_) {
  uint r_;
  uint g_;
  uint b_;
  uint a_;
  CLMEND_BYTE_AS_FLOAT(r_, word_, 0x7650);
  CLMEND_BYTE_AS_FLOAT(g_, word_, 0x7651);
  CLMEND_BYTE_AS_FLOAT(b_, word_, 0x7652);
  CLMEND_BYTE_AS_FLOAT(a_, word_, 0x7653);
  return fma(as_float4((uint4)(r_, g_, b_, a_)), (float4)(1.0f / 255),
             (float4)(-0x1p23f * (1.0f / 255)));
}
#else
CLMEND_FUNCTION float4 clmend_from_word(uint word_) {
  return clmend_to_float(as_int4((uint4)(word_) >> (uint4)(0, 8, 16, 24) & 0xFFu)) * (1.0f / 255);
}
#endif
CLMEND_FUNCTION float4 clmend_decode(uint format_, uint4 bits_) {
  if (CLMEND_IS(format_, CLMEND_UNORM8)) {
    const float4 value_ = CLMEND_IS_WORD(format_) ? clmend_from_word(bits_.x)
                                                : clmend_to_float(as_int4(bits_)) * (1.0f / 255);
    if (!CLMEND_IS_SRGB(format_))
      return value_;
    return (float4)(clmend_from_srgb(value_.x), clmend_from_srgb(value_.y), clmend_from_srgb(value_.z),
                    value_.w);
  }
  if (CLMEND_IS(format_, CLMEND_UNORM16))
    return clmend_to_float(as_int4(bits_)) * (1.0f / 65535);
  if (CLMEND_IS(format_, CLMEND_SNORM8))
    return clmend_to_float(max(clmend_signed(format_, bits_), (int4)(-127))) * (1.0f / 127);
  if (CLMEND_IS(format_, CLMEND_SNORM16))
    return clmend_to_float(max(clmend_signed(format_, bits_), (int4)(-32767))) * (1.0f / 32767);
  if (CLMEND_IS(format_, CLMEND_HALF))
    return clmend_from_half(bits_);
  if (CLMEND_IS(format_, CLMEND_565))
    return clmend_from_packed(bits_.x, (uint4)(11, 5, 0, 0), (uint4)(31, 63, 31, 0));
  if (CLMEND_IS(format_, CLMEND_555))
    return clmend_from_packed(bits_.x, (uint4)(10, 5, 0, 0), (uint4)(31, 31, 31, 0));
  if (CLMEND_IS(format_, CLMEND_101010))
    return clmend_from_packed(bits_.x, (uint4)(20, 10, 0, 0), (uint4)(1023, 1023, 1023, 0));
  if (CLMEND_IS(format_, CLMEND_101010_2))
    return clmend_from_packed(bits_.x, (uint4)(22, 12, 2, 0), (uint4)(1023, 1023, 1023, 3));
  return as_float4(bits_);
}
#endif
#ifndef CLMEND_HAS_clmend_index
#define CLMEND_HAS_clmend_index
CLMEND_FUNCTION int clmend_clamp(int at_, int size_) {
  const int below_ = at_ < size_ - 1 ? at_ : size_ - 1;
  return below_ > 0 ? below_ : 0;
}
CLMEND_FUNCTION uint clmend_index(uint8 image_, int x_, int y_, int z_) {
  return (uint)z_ * CLMEND_SLICE_PITCH(image_) + (uint)y_ * CLMEND_ROW_PITCH(image_) + (uint)x_;
}
#endif
#ifndef CLMEND_HAS_clmend_texel
#define CLMEND_HAS_clmend_texel
#define CLMEND_ADDRESSING(sampler_) \
  ((sampler_) & (CLK_ADDRESS_NONE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_ADDRESS_CLAMP | \
                CLK_ADDRESS_REPEAT | CLK_ADDRESS_MIRRORED_REPEAT))
CLMEND_OVERLOAD uint4 clmend_texel(__global uchar* pixels_, uint8 image_, uint sampler_, int axes_,
                                   int4 at_) {
  const int x_ = clmend_clamp(at_.x, CLMEND_WIDTH(image_));
  const int y_ = clmend_clamp(at_.y, CLMEND_HEIGHT(image_));
  const int z_ = clmend_clamp(at_.z, CLMEND_DEPTH(image_));
  const uint4 bits_ = clmend_load(pixels_, CLMEND_FORMAT(image_), clmend_index(image_, x_, y_, z_));
  const bool is_outside_ = ((uint)at_.x >= (uint)CLMEND_WIDTH(image_)) |
                          ((axes_ > 1) & ((uint)at_.y >= (uint)CLMEND_HEIGHT(image_))) |
                          ((axes_ > 2) & ((uint)at_.z >= (uint)CLMEND_DEPTH(image_)));
  return CLMEND_ADDRESSING(sampler_) == CLK_ADDRESS_CLAMP && is_outside_ ? (uint4)(0u) : bits_;
}
CLMEND_FUNCTION float clmend_bound(float at_) {
  const float above_ = CLMEND_AT_LEAST(at_, -2.0f);
  return CLMEND_AT_MOST(above_, 0x1p30f);
}
CLMEND_FUNCTION int clmend_floor(float bounded_) {
#ifdef __NVPTX__
  return convert_int_rtn(bounded_);
#else
  const int truncated_ = (int)bounded_;
  return truncated_ - ((float)truncated_ > bounded_);
#endif
}
CLMEND_FUNCTION int clmend_layer(float at_, int size_) {
  return clmend_clamp((int)rint(clmend_bound(at_)), size_);
}
CLMEND_FUNCTION float clmend_unnormalize(float at_, uint sampler_, int size_) {
  if ((sampler_ & (CLK_NORMALIZED_COORDS_TRUE | CLK_NORMALIZED_COORDS_FALSE)) !=
      CLK_NORMALIZED_COORDS_TRUE)
    return at_;
  if (CLMEND_ADDRESSING(sampler_) == CLK_ADDRESS_REPEAT)
    at_ -= floor(at_);
  if (CLMEND_ADDRESSING(sampler_) == CLK_ADDRESS_MIRRORED_REPEAT)
    at_ = fabs(at_ - 2 * rint(0.5f * at_));
  return at_ * (float)size_;
}
CLMEND_FUNCTION int clmend_wrap(int at_, uint sampler_, int size_) {
  if (CLMEND_ADDRESSING(sampler_) != CLK_ADDRESS_REPEAT)
    return at_;
  return at_ < 0 ? at_ + size_ : at_ >= size_ ? at_ - size_ : at_;
}
CLMEND_FUNCTION int clmend_nearest(float at_, uint sampler_, int size_) {
  return clmend_wrap(clmend_floor(clmend_bound(clmend_unnormalize(at_, sampler_, size_))), sampler_,
                     size_);
}
CLMEND_OVERLOAD uint4 clmend_texel(__global uchar* pixels_, uint8 image_, uint sampler_, int axes_,
                                   float4 at_) {
  const int x_ = clmend_nearest(at_.x, sampler_, CLMEND_WIDTH(image_));
  const int y_ = axes_ > 1 ? clmend_nearest(at_.y, sampler_, CLMEND_HEIGHT(image_))
                         : clmend_layer(at_.y, CLMEND_HEIGHT(image_));
  const int z_ = axes_ > 2 ? clmend_nearest(at_.z, sampler_, CLMEND_DEPTH(image_))
                         : clmend_layer(at_.z, CLMEND_DEPTH(image_));
  return clmend_texel(pixels_, image_, sampler_, axes_, (int4)(x_, y_, z_, 0));
}
#endif
#ifndef CLMEND_HAS_clmend_tap
#define CLMEND_HAS_clmend_tap
CLMEND_OVERLOAD float4 clmend_tap(__global uchar* pixels_, uint8 image_, uint sampler_, int axes_,
                                  int4 at_) {
  return clmend_decode(CLMEND_FORMAT(image_), clmend_texel(pixels_, image_, sampler_, axes_, at_));
}
CLMEND_OVERLOAD float4 clmend_tap(__global uchar* pixels_, uint8 image_, uint sampler_, int axes_,
                                  float4 at_) {
  return clmend_decode(CLMEND_FORMAT(image_), clmend_texel(pixels_, image_, sampler_, axes_, at_));
}
CLMEND_FUNCTION int4 clmend_taps(float at_, uint sampler_, int size_, bool is_layer_) {
  const float shifted_ = clmend_bound(clmend_unnormalize(at_, sampler_, size_) - 0.5f);
  const int below_ = clmend_floor(shifted_);
  return (int4)(is_layer_ ? clmend_layer(at_, size_) : clmend_wrap(below_, sampler_, size_),
                clmend_wrap(below_ + 1, sampler_, size_), as_int(shifted_ - (float)below_), 0);
}
CLMEND_FUNCTION float4 clmend_blend(float4 first_, float4 second_, int4 taps_) {
  const float weight_ = as_float(taps_.z);
  return (1 - weight_) * first_ + weight_ * second_;
}
CLMEND_FUNCTION float4 clmend_filter_row(__global uchar* pixels_, uint8 image_, uint sampler_,
                                         int axes_, int4 x_, int y_, int z_) {
  return clmend_blend(clmend_tap(pixels_, image_, sampler_, axes_, (int4)(x_.s0, y_, z_, 0)),
                      clmend_tap(pixels_, image_, sampler_, axes_, (int4)(x_.s1, y_, z_, 0)), x_);
}
CLMEND_FUNCTION float4 clmend_filter_slice(__global uchar* pixels_, uint8 image_, uint sampler_,
                                           int axes_, int4 x_, int4 y_, int z_) {
  const float right_ = as_float(x_.z);
  const float lower_ = as_float(y_.z);
  return (1 - right_) * (1 - lower_) *
             clmend_tap(pixels_, image_, sampler_, axes_, (int4)(x_.s0, y_.s0, z_, 0)) +
         right_ * (1 - lower_) * clmend_tap(pixels_, image_, sampler_, axes_, (int4)(x_.s1, y_.s0, z_, 0)) +
         (1 - right_) * lower_ * clmend_tap(pixels_, image_, sampler_, axes_, (int4)(x_.s0, y_.s1, z_, 0)) +
         right_ * lower_ * clmend_tap(pixels_, image_, sampler_, axes_, (int4)(x_.s1, y_.s1, z_, 0));
}
#define CLMEND_DEFINE_FILTER(axes_, value_) \
  CLMEND_OVERLOAD float4 clmend_filter_##axes_(__global uchar* pixels_, uint8 image_, uint sampler_, \
                                              float4 at_) { \
    const int4 x_ = clmend_taps(at_.x, sampler_, CLMEND_WIDTH(image_), false); \
    const int4 y_ = clmend_taps(at_.y, sampler_, CLMEND_HEIGHT(image_), axes_ < 2); \
    const int4 z_ = clmend_taps(at_.z, sampler_, CLMEND_DEPTH(image_), axes_ < 3); \
    return value_; \
  } \
  CLMEND_OVERLOAD float4 clmend_filter_##axes_(__global uchar* pixels_, uint8 image_, uint sampler_, \
                                              int4 at_) { \
    return clmend_tap(pixels_, image_, sampler_, axes_, at_); \
  }
CLMEND_DEFINE_FILTER(1, clmend_filter_row(pixels_, image_, sampler_, 1, x_, y_.s0, z_.s0))
CLMEND_DEFINE_FILTER(2, clmend_filter_slice(pixels_, image_, sampler_, 2, x_, y_, z_.s0))
CLMEND_DEFINE_FILTER(3, clmend_blend(clmend_filter_slice(pixels_, image_, sampler_, 3, x_, y_, z_.s0),
                                     clmend_filter_slice(pixels_, image_, sampler_, 3, x_, y_, z_.s1), z_))
#endif
#ifndef CLMEND_HAS_CLMEND_DEFINE_SHAPE
#define CLMEND_HAS_CLMEND_DEFINE_SHAPE
#define CLMEND_DEFINE_SHAPE(shape, ints, floats, x_, y_, z_) \
  CLMEND_OVERLOAD int4 clmend_at_##shape(ints at_) { return (int4)(x_, y_, z_, 0); } \
  CLMEND_OVERLOAD float4 clmend_at_##shape(floats at_) { return (float4)(x_, y_, z_, 0); }
#endif
#ifndef CLMEND_HAS_clmend_at_2d
#define CLMEND_HAS_clmend_at_2d
#ifndef CLMEND_NATIVE_2d
#define CLMEND_NATIVE_2d 0
#endif
#define CLMEND_AXES_2d 2
CLMEND_DEFINE_SHAPE(2d, int2, float2, at_.x, at_.y, 0)
#define CLMEND_RESULT_2d(colour) colour
#define CLMEND_DIM_2d(image_) clmend_size(image_).xy
#endif
#ifndef CLMEND_HAS_CLMEND_EITHER
#define CLMEND_HAS_CLMEND_EITHER
#define CLMEND_EITHER(shape, image_, emulated, native) \
  CLMEND_BY_FORM(CLMEND_EITHER_, shape)(image_, emulated, native)
#define CLMEND_EITHER_0(image_, emulated, native) (emulated)
#define CLMEND_EITHER_1(image_, emulated, native) (CLMEND_FORMAT(image_) != 0 ? (emulated) : (native))
#endif
#ifndef CLMEND_HAS_CLMEND_READ
#define CLMEND_HAS_CLMEND_READ
#define CLMEND_EMULATED_READ(reader, shape, image_, sampler_, at_) \
  CLMEND_RESULT_##shape( \
      reader(CLMEND_PIXELS(image_), image_, sampler_, CLMEND_AXES_##shape, clmend_at_##shape(at_)))
#define CLMEND_READ(reader, builtin, shape, image_, sampler_, at_) \
  CLMEND_EITHER(shape, image_, CLMEND_EMULATED_READ(reader, shape, image_, sampler_, at_), \
                builtin(CLMEND_TWIN(image_), CLMEND_TWIN(sampler_), at_))
#define CLMEND_FETCH(reader, builtin, shape, image_, at_) \
  CLMEND_EITHER(shape, image_, \
                CLMEND_EMULATED_READ(reader, shape, image_, CLMEND_SAMPLER_FLAGS(0), at_), \
                builtin(CLMEND_TWIN(image_), at_))
#endif
#ifndef CLMEND_HAS_clmend_read_imagef
#define CLMEND_HAS_clmend_read_imagef
#define clmend_colourf(pixels_, image_, sampler_, axes_, at_) \
  clmend_as_floats(image_, \
                   ((sampler_) & (CLK_FILTER_NEAREST | CLK_FILTER_LINEAR)) == CLK_FILTER_LINEAR \
                       ? CLMEND_JOIN(clmend_filter_, axes_)(pixels_, image_, sampler_, at_) \
                       : clmend_tap(pixels_, image_, sampler_, axes_, at_))
CLMEND_FUNCTION float4 clmend_as_floats(uint8 image_, float4 channels_) {
  return as_float4(clmend_to_colour(CLMEND_FORMAT(image_), as_uint4(channels_), 0x3F800000u));
}
#define clmend_read_imagef(shape, image_, sampler_, at_) \
  CLMEND_READ(clmend_colourf, read_imagef, shape, image_, sampler_, at_)
#define clmend_fetch_imagef(shape, image_, at_) \
  CLMEND_FETCH(clmend_colourf, read_imagef, shape, image_, at_)
#endif
#ifndef CLMEND_HAS_clmend_get_image_width
#define CLMEND_HAS_clmend_get_image_width
CLMEND_FUNCTION int4 clmend_size(uint8 image_) {
  return (int4)(CLMEND_WIDTH(image_), CLMEND_HEIGHT(image_), CLMEND_DEPTH(image_), 0);
}
#define CLMEND_QUERY(builtin, shape, image_, answer) \
  CLMEND_EITHER(shape, image_, answer, builtin(CLMEND_TWIN(image_)))
#define clmend_get_image_width(shape, image_) \
  CLMEND_QUERY(get_image_width, shape, image_, clmend_size(image_).x)
#define clmend_get_image_height(shape, image_) \
  CLMEND_QUERY(get_image_height, shape, image_, clmend_size(image_).y)
#define clmend_get_image_depth(shape, image_) \
  CLMEND_QUERY(get_image_depth, shape, image_, clmend_size(image_).z)
#define clmend_get_image_dim(shape, image_) \
  CLMEND_QUERY(get_image_dim, shape, image_, CLMEND_DIM_##shape(image_))
#define clmend_get_image_array_size(shape, image_) \
  CLMEND_QUERY(get_image_array_size, shape, image_, (size_t)CLMEND_LAYERS_##shape(image_))
#define clmend_get_image_channel_data_type(shape, image_) \
  CLMEND_QUERY(get_image_channel_data_type, shape, image_, \
               (int)(0x10D0 + (CLMEND_FORMAT(image_) & 31)))
#define clmend_get_image_channel_order(shape, image_) \
  CLMEND_QUERY(get_image_channel_order, shape, image_, \
               (int)(0x10B0 + (CLMEND_FORMAT(image_) >> 5 & 31)))
#endif
#line 1
__kernel void released(__global float4 *out, CLMEND_IMAGE_ARG(2d, CLMEND_READ_ONLY, in), CLMEND_SAMPLER_ARG( sampler) CLMEND_IMAGE_TAIL(2d, in) CLMEND_SAMPLER_TAIL(sampler)) { CLMEND_BIND_IMAGE(1, in); CLMEND_BIND_SAMPLER(2, sampler);
  *out = clmend_read_imagef(2d, in, sampler, (float2)(0.5f)) + clmend_get_image_width(2d, in);
}
