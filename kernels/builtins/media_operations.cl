// cl_amd_media_ops and cl_amd_media_ops2, by their specifications.
#include "../library.h"

typedef int Word EACH(int uint);

// The specification masks each byte, but AMD's devices clamp, and programs rely on that.
OVERLOADED uint clmend_amd_pack(float4 a) {
  const uint4 bytes = convert_uint4(fmin(fmax(a, 0.0f), 255.0f));
  return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

ELEMENTWISE float clmend_amd_unpack0(uint a) { return (float)(a & 0xFF); }
ELEMENTWISE float clmend_amd_unpack1(uint a) { return (float)(a >> 8 & 0xFF); }
ELEMENTWISE float clmend_amd_unpack2(uint a) { return (float)(a >> 16 & 0xFF); }
ELEMENTWISE float clmend_amd_unpack3(uint a) { return (float)(a >> 24 & 0xFF); }

ELEMENTWISE uint clmend_amd_bitalign(uint a, uint b, uint c) {
  return (uint)(((ulong)a << 32 | b) >> (c & 31));
}

ELEMENTWISE uint clmend_amd_bytealign(uint a, uint b, uint c) {
  return (uint)(((ulong)a << 32 | b) >> (c & 3) * 8);
}

ELEMENTWISE uint clmend_amd_lerp(uint a, uint b, uint c) {
  return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7Fu) + ((a ^ b) & c & 0x01010101u);
}

uint byte_distance(uint a, uint b, bool is_masked) {
  return is_masked && (b & 0xFF) == 0 ? 0 : abs_diff(a & 0xFF, b & 0xFF);
}

// The sum of the bytes' absolute differences; if `is_masked`, but for those that are 0 in `b`.
uint byte_distances(uint a, uint b, bool is_masked) {
  uint sum = 0;
  REPEAT(lane, 4)
    sum += byte_distance(a >> 8 * lane, b >> 8 * lane, is_masked);
  return sum;
}

ELEMENTWISE uint clmend_amd_sad(uint a, uint b, uint c) { return c + byte_distances(a, b, false); }

ELEMENTWISE uint clmend_amd_msad(uint a, uint b, uint c) { return c + byte_distances(a, b, true); }

ELEMENTWISE uint clmend_amd_sadhi(uint a, uint b, uint c) {
  return c + (byte_distances(a, b, false) << 16);
}

OVERLOADED uint clmend_amd_sad4(uint4 a, uint4 b, uint c) {
  return c + byte_distances(a.x, b.x, false) + byte_distances(a.y, b.y, false) +
         byte_distances(a.z, b.z, false) + byte_distances(a.w, b.w, false);
}

ulong quad_distances(ulong a, uint b, ulong sums, bool is_masked) {
  ulong result = 0;
  REPEAT(lane, 4)
    result |= (((sums >> 16 * lane) + byte_distances((uint)(a >> 8 * lane), b, is_masked)) & 0xFFFF)
              << 16 * lane;
  return result;
}

ELEMENTWISE ulong clmend_amd_qsad(ulong a, uint b, ulong c) {
  return quad_distances(a, b, c, false);
}

ELEMENTWISE ulong clmend_amd_mqsad(ulong a, uint b, ulong c) {
  return quad_distances(a, b, c, true);
}

ELEMENTWISE uint clmend_amd_sadw(uint a, uint b, uint c) {
  return c + abs_diff(a & 0xFFFF, b & 0xFFFF) + abs_diff(a >> 16, b >> 16);
}

ELEMENTWISE uint clmend_amd_sadd(uint a, uint b, uint c) { return c + abs_diff(a, b); }

ELEMENTWISE uint clmend_amd_bfm(uint a, uint b) { return ((1u << (a & 31)) - 1) << (b & 31); }

ELEMENTWISE Word clmend_amd_bfe(Word a, uint offset, uint width) {
  offset &= 31;
  width &= 31;
  return width == 0            ? 0
         : offset + width < 32 ? (Word)((uint)a << (32 - offset - width)) >> (32 - width)
                               : a >> offset;
}

ELEMENTWISE Word clmend_amd_min3(Word a, Word b, Word c) { return min(min(a, b), c); }
ELEMENTWISE float clmend_amd_min3(float a, float b, float c) { return fmin(fmin(a, b), c); }

ELEMENTWISE Word clmend_amd_max3(Word a, Word b, Word c) { return max(max(a, b), c); }
ELEMENTWISE float clmend_amd_max3(float a, float b, float c) { return fmax(fmax(a, b), c); }

ELEMENTWISE Word clmend_amd_median3(Word a, Word b, Word c) {
  return max(min(a, b), min(max(a, b), c));
}

ELEMENTWISE float clmend_amd_median3(float a, float b, float c) {
  return fmax(fmin(a, b), fmin(fmax(a, b), c));
}
