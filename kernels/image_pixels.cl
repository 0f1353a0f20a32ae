// One pixel between memory and a colour. runtime/model/pixel_format.cpp makes the format word:
//   bits 0-4 the channel type, 5-9 the channel order, 10-12 the values per pixel, 13 sRGB,
//   14 pixels are aligned only as their channels, 16-31 the source of red, green, blue and alpha.
// In a variant the word is a constant, and all these choices fold away.

//: CLMEND_IS CLMEND_HAS_CHANNELS CLMEND_SOURCE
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
#define CLMEND_TWO_BYTES                                                                           \
  (CLMEND_SNORM16 | CLMEND_UNORM16 | CLMEND_565 | CLMEND_555 | CLMEND_INT16 | CLMEND_UINT16 |      \
   CLMEND_HALF)
#define CLMEND_FOUR_BYTES                                                                          \
  (CLMEND_101010 | CLMEND_INT32 | CLMEND_UINT32 | CLMEND_FLOAT | CLMEND_101010_2)

// A variant names the channel types that it meets, and the bits that any and that all of its
// formats have. The compiler's front end then drops the other code, which Clover would run under a
// mask.
#ifndef CLMEND_CHANNEL_TYPES
#define CLMEND_CHANNEL_TYPES 0xFFFFFFFFu
#define CLMEND_ANY_FORMAT 0xFFFFFFFFu
#define CLMEND_ALL_FORMATS 0u
#endif
#define CLMEND_IS(format, types)                                                                   \
  ((CLMEND_CHANNEL_TYPES & (types)) != 0 &&                                                        \
   ((CLMEND_CHANNEL_TYPES & ~(types)) == 0 || ((types) >> ((format) & 31) & 1) != 0))
#define CLMEND_BITS(format, mask)                                                                  \
  (((CLMEND_ANY_FORMAT ^ CLMEND_ALL_FORMATS) & (mask)) == 0 ? CLMEND_ALL_FORMATS & (mask)          \
                                                            : (format) & (mask))
#define CLMEND_HAS_CHANNELS(format, count) (CLMEND_BITS(format, count << 10) != 0)
#define CLMEND_IS_SRGB(format) (CLMEND_BITS(format, 0x2000u) != 0)
#define CLMEND_IS_LOOSE(format) (CLMEND_BITS(format, 0x4000u) != 0)
// The commonest formats, four unorm bytes, are loaded as one word.
#ifdef __ENDIAN_LITTLE__
#define CLMEND_IS_WORD(format)                                                                     \
  (CLMEND_IS(format, CLMEND_UNORM8) && CLMEND_BITS(format, 0x5000u) == 0x1000u)
#else
#define CLMEND_IS_WORD(format) false
#endif
#define CLMEND_SOURCE(format, component)                                                           \
  (CLMEND_BITS(format, 7u << (16 + 4 * component)) >> (16 + 4 * component))

//: clmend_load
// A pixel's channels, zero-extended, or its one word.
#define CLMEND_LOAD(type)                                                                          \
  {                                                                                                \
    __global const type* values = (__global const type*)pixels;                                    \
    if (CLMEND_HAS_CHANNELS(format, 1)) {                                                          \
      bits = (uint4)((uint)values[index], 0u, 0u, 0u);                                             \
    } else if (CLMEND_HAS_CHANNELS(format, 2)) {                                                   \
      values += 2 * (size_t)index;                                                                 \
      const type##2 two = CLMEND_IS_LOOSE(format) ? (type##2)(values[0], values[1])                \
                                                  : *(__global const type##2 *)values;             \
      bits = (uint4)((uint)two.x, (uint)two.y, 0u, 0u);                                            \
    } else {                                                                                       \
      values += 4 * (size_t)index;                                                                 \
      const type##4 four = CLMEND_IS_LOOSE(format)                                                 \
                               ? (type##4)(values[0], values[1], values[2], values[3])             \
                               : *(__global const type##4 *)values;                                \
      bits = (uint4)((uint)four.x, (uint)four.y, (uint)four.z, (uint)four.w);                      \
    }                                                                                              \
  }

CLMEND_FUNCTION uint4 clmend_load(__global uchar* pixels, uint format, uint index) {
  uint4 bits = (uint4)(0u);
  if (CLMEND_IS_WORD(format))
    bits = (uint4)(((__global const uint*)pixels)[index], 0u, 0u, 0u);
  else if (CLMEND_IS(format, CLMEND_ONE_BYTE))
    CLMEND_LOAD(uchar)
  else if (CLMEND_IS(format, CLMEND_TWO_BYTES))
    CLMEND_LOAD(ushort)
  else if (CLMEND_IS(format, CLMEND_FOUR_BYTES))
    CLMEND_LOAD(uint)
  return bits;
}

//: clmend_store
#define CLMEND_STORE(type)                                                                         \
  {                                                                                                \
    __global type* values = (__global type*)pixels;                                                \
    if (CLMEND_HAS_CHANNELS(format, 1)) {                                                          \
      values[index] = (type)bits.x;                                                                \
    } else if (CLMEND_IS_LOOSE(format)) {                                                          \
      values += (CLMEND_HAS_CHANNELS(format, 2) ? 2 : 4) * (size_t)index;                          \
      values[0] = (type)bits.x;                                                                    \
      values[1] = (type)bits.y;                                                                    \
      if (CLMEND_HAS_CHANNELS(format, 4)) {                                                        \
        values[2] = (type)bits.z;                                                                  \
        values[3] = (type)bits.w;                                                                  \
      }                                                                                            \
    } else if (CLMEND_HAS_CHANNELS(format, 2)) {                                                   \
      ((__global type##2 *)values)[index] = (type##2)((type)bits.x, (type)bits.y);                 \
    } else {                                                                                       \
      ((__global type##4 *)values)[index] =                                                        \
          (type##4)((type)bits.x, (type)bits.y, (type)bits.z, (type)bits.w);                       \
    }                                                                                              \
  }

CLMEND_FUNCTION void clmend_store(__global uchar* pixels, uint format, uint index, uint4 bits) {
  if (CLMEND_IS(format, CLMEND_ONE_BYTE))
    CLMEND_STORE(uchar)
  else if (CLMEND_IS(format, CLMEND_TWO_BYTES))
    CLMEND_STORE(ushort)
  else if (CLMEND_IS(format, CLMEND_FOUR_BYTES))
    CLMEND_STORE(uint)
}

//: clmend_to_colour
#define CLMEND_COMPONENT(component)                                                                \
  (CLMEND_SOURCE(format, component) == 0   ? channels.x                                            \
   : CLMEND_SOURCE(format, component) == 1 ? channels.y                                            \
   : CLMEND_SOURCE(format, component) == 2 ? channels.z                                            \
   : CLMEND_SOURCE(format, component) == 3 ? channels.w                                            \
   : CLMEND_SOURCE(format, component) == 4 ? 0u                                                    \
                                           : one)

// Channels of zero give the border colour: alpha is `one` where the format has none.
CLMEND_FUNCTION uint4 clmend_to_colour(uint format, uint4 channels, uint one) {
  return (uint4)(CLMEND_COMPONENT(0), CLMEND_COMPONENT(1), CLMEND_COMPONENT(2),
                 CLMEND_COMPONENT(3));
}

//: clmend_to_channels
#define CLMEND_CHANNEL(channel)                                                                    \
  (CLMEND_SOURCE(format, 0) == channel   ? colour.x                                                \
   : CLMEND_SOURCE(format, 1) == channel ? colour.y                                                \
   : CLMEND_SOURCE(format, 2) == channel ? colour.z                                                \
                                         : colour.w)

CLMEND_FUNCTION uint4 clmend_to_channels(uint format, uint4 colour) {
  return (uint4)(CLMEND_CHANNEL(0), CLMEND_CHANNEL(1), CLMEND_CHANNEL(2), CLMEND_CHANNEL(3));
}

//: clmend_signed
CLMEND_FUNCTION int4 clmend_signed(uint format, uint4 bits) {
  const uint spare = CLMEND_IS(format, CLMEND_ONE_BYTE)    ? 24
                     : CLMEND_IS(format, CLMEND_TWO_BYTES) ? 16
                                                           : 0;
  return as_int4(bits << spare) >> (int)spare;
}

//: clmend_decode
CLMEND_FUNCTION float4 clmend_to_float(int4 values) {
  return (float4)((float)values.x, (float)values.y, (float)values.z, (float)values.w);
}

CLMEND_FUNCTION float4 clmend_from_half(uint4 bits) {
  const uint4 magnitude = bits & 0x7FFFu;
  const uint4 subnormal = as_uint4(clmend_to_float(as_int4(magnitude)) * 0x1p-24f);
  const uint4 bias = magnitude >= 0x7C00u ? (uint4)(0x70000000u) : (uint4)(0x38000000u);
  return as_float4((magnitude < 0x400u ? subnormal : (magnitude << 13) + bias) | (bits & 0x8000u)
                                                                                     << 16);
}

CLMEND_FUNCTION float clmend_from_srgb(float value) {
  return value <= 0.04045f ? value * (1 / 12.92f)
         : value >= 1      ? 1.0f
                           : powr((value + 0.055f) * (1 / 1.055f), 2.4f);
}

CLMEND_FUNCTION float4 clmend_from_packed(uint bits, uint4 shifts, uint4 steps) {
  const float4 scale = (float4)(1.0f / steps.x, 1.0f / steps.y, 1.0f / steps.z, 1.0f / 3);
  return clmend_to_float(as_int4((uint4)(bits) >> shifts & steps)) * scale;
}

#ifdef __NVPTX__
// One instruction puts a byte into the low bits of 2^23, where it is a float already. A fused
// multiply-add scales it, and takes the 2^23 out again without a second rounding.
#define CLMEND_BYTE_AS_FLOAT(result, word, selector)                                               \
  __asm__("prmt.b32 %0, %1, 0x4B000000, " #selector ";" : "=r"(result) : "r"(word))
CLMEND_FUNCTION float4 clmend_from_word(uint word) {
  uint r;
  uint g;
  uint b;
  uint a;
  CLMEND_BYTE_AS_FLOAT(r, word, 0x7650);
  CLMEND_BYTE_AS_FLOAT(g, word, 0x7651);
  CLMEND_BYTE_AS_FLOAT(b, word, 0x7652);
  CLMEND_BYTE_AS_FLOAT(a, word, 0x7653);
  return fma(as_float4((uint4)(r, g, b, a)), (float4)(1.0f / 255),
             (float4)(-0x1p23f * (1.0f / 255)));
}
#else
CLMEND_FUNCTION float4 clmend_from_word(uint word) {
  return clmend_to_float(as_int4((uint4)(word) >> (uint4)(0, 8, 16, 24) & 0xFFu)) * (1.0f / 255);
}
#endif

// For each of these step counts n, n * (1.0f / n) is exactly 1.
CLMEND_FUNCTION float4 clmend_decode(uint format, uint4 bits) {
  if (CLMEND_IS(format, CLMEND_UNORM8)) {
    const float4 value = CLMEND_IS_WORD(format) ? clmend_from_word(bits.x)
                                                : clmend_to_float(as_int4(bits)) * (1.0f / 255);
    if (!CLMEND_IS_SRGB(format))
      return value;
    return (float4)(clmend_from_srgb(value.x), clmend_from_srgb(value.y), clmend_from_srgb(value.z),
                    value.w);
  }
  if (CLMEND_IS(format, CLMEND_UNORM16))
    return clmend_to_float(as_int4(bits)) * (1.0f / 65535);
  if (CLMEND_IS(format, CLMEND_SNORM8))
    return clmend_to_float(max(clmend_signed(format, bits), (int4)(-127))) * (1.0f / 127);
  if (CLMEND_IS(format, CLMEND_SNORM16))
    return clmend_to_float(max(clmend_signed(format, bits), (int4)(-32767))) * (1.0f / 32767);
  if (CLMEND_IS(format, CLMEND_HALF))
    return clmend_from_half(bits);
  if (CLMEND_IS(format, CLMEND_565))
    return clmend_from_packed(bits.x, (uint4)(11, 5, 0, 0), (uint4)(31, 63, 31, 0));
  if (CLMEND_IS(format, CLMEND_555))
    return clmend_from_packed(bits.x, (uint4)(10, 5, 0, 0), (uint4)(31, 31, 31, 0));
  if (CLMEND_IS(format, CLMEND_101010))
    return clmend_from_packed(bits.x, (uint4)(20, 10, 0, 0), (uint4)(1023, 1023, 1023, 0));
  if (CLMEND_IS(format, CLMEND_101010_2))
    return clmend_from_packed(bits.x, (uint4)(22, 12, 2, 0), (uint4)(1023, 1023, 1023, 3));
  return as_float4(bits);
}

//: clmend_encode
// Adding 1.5 * 2^23 rounds half to even, and leaves the integer in the low bits. NaN becomes 0.
CLMEND_FUNCTION uint clmend_unorm(float value, float steps) {
  const float bounded = CLMEND_AT_MOST(CLMEND_AT_LEAST(value, 0.0f), 1.0f);
  return as_uint(bounded * steps + 0x1.8p23f) & 0xFFFF;
}

CLMEND_FUNCTION uint clmend_snorm(float value, float steps) {
  const float scaled = value * steps;
  const float bounded = scaled > steps         ? steps
                        : scaled >= -steps - 1 ? scaled
                        : scaled < 0           ? -steps - 1
                                               : 0.0f;
  return as_uint(bounded + 0x1.8p23f);
}

#define CLMEND_EACH(convert, values, steps)                                                        \
  (uint4)(convert(values.x, steps), convert(values.y, steps), convert(values.z, steps),            \
          convert(values.w, steps))

CLMEND_FUNCTION uint4 clmend_to_half(float4 values) {
  const uint4 magnitude = as_uint4(values) & 0x7FFFFFFFu;
  const uint4 normal = (magnitude - 0x38000000u + 0xFFFu + (magnitude >> 13 & 1u)) >> 13;
  const uint4 subnormal = as_uint4(as_float4(magnitude) + 0.5f) - 0x3F000000u;
  const uint4 huge = magnitude > 0x7F800000u ? (uint4)(0x7E00u) : (uint4)(0x7C00u);
  const uint4 rounded = magnitude >= 0x47800000u  ? huge
                        : magnitude < 0x38800000u ? subnormal
                                                  : normal;
  return rounded | (as_uint4(values) >> 16 & 0x8000u);
}

CLMEND_FUNCTION float clmend_to_srgb(float value) {
  return value > 0.0031308f ? 1.055f * powr(value, 1 / 2.4f) - 0.055f : 12.92f * value;
}

CLMEND_FUNCTION uint4 clmend_to_packed(float4 values, uint4 shifts, float4 steps) {
  return (uint4)(clmend_unorm(values.x, steps.x) << shifts.x |
                 clmend_unorm(values.y, steps.y) << shifts.y |
                 clmend_unorm(values.z, steps.z) << shifts.z | clmend_unorm(values.w, steps.w));
}

CLMEND_FUNCTION uint4 clmend_encode(uint format, float4 values) {
  if (CLMEND_IS(format, CLMEND_UNORM8)) {
    if (CLMEND_IS_SRGB(format))
      values = (float4)(clmend_to_srgb(values.x), clmend_to_srgb(values.y),
                        clmend_to_srgb(values.z), values.w);
    return CLMEND_EACH(clmend_unorm, values, 255);
  }
  if (CLMEND_IS(format, CLMEND_UNORM16))
    return CLMEND_EACH(clmend_unorm, values, 65535);
  if (CLMEND_IS(format, CLMEND_SNORM8))
    return CLMEND_EACH(clmend_snorm, values, 127);
  if (CLMEND_IS(format, CLMEND_SNORM16))
    return CLMEND_EACH(clmend_snorm, values, 32767);
  if (CLMEND_IS(format, CLMEND_HALF))
    return clmend_to_half(values);
  if (CLMEND_IS(format, CLMEND_565))
    return clmend_to_packed(values, (uint4)(11, 5, 0, 0), (float4)(31, 63, 31, 0));
  if (CLMEND_IS(format, CLMEND_555))
    return clmend_to_packed(values, (uint4)(10, 5, 0, 0), (float4)(31, 31, 31, 0));
  if (CLMEND_IS(format, CLMEND_101010))
    return clmend_to_packed(values, (uint4)(20, 10, 0, 0), (float4)(1023, 1023, 1023, 0));
  if (CLMEND_IS(format, CLMEND_101010_2))
    return clmend_to_packed(values, (uint4)(22, 12, 2, 0), (float4)(1023, 1023, 1023, 3));
  return as_uint4(values);
}
