// cl_amd_media_ops, cl_amd_media_ops2 and cl_arm_integer_dot_product, by their specifications.

//: CLMEND_LIFT1 CLMEND_LIFT2 CLMEND_LIFT3
// Each defines a function's vector forms from its scalar one.
#define CLMEND_HALVES(define, name, result, first, second)                                         \
  define(name, result##2, first##2, second##2, x, y)                                               \
      define(name, result##3, first##3, second##3, xy, z)                                          \
          define(name, result##4, first##4, second##4, lo, hi)                                     \
              define(name, result##8, first##8, second##8, lo, hi)                                 \
                  define(name, result##16, first##16, second##16, lo, hi)
#define CLMEND_UNARY(name, result, first, second, low, high)                                       \
  CLMEND_OVERLOAD result name(first a) { return (result)(name(a.low), name(a.high)); }
#define CLMEND_BINARY(name, result, first, second, low, high)                                      \
  CLMEND_OVERLOAD result name(first a, second b) {                                                 \
    return (result)(name(a.low, b.low), name(a.high, b.high));                                     \
  }
#define CLMEND_TERNARY(name, result, second, third, low, high)                                     \
  CLMEND_OVERLOAD result name(result a, second b, third c) {                                       \
    return (result)(name(a.low, b.low, c.low), name(a.high, b.high, c.high));                      \
  }
#define CLMEND_LIFT1(name, result, operand)                                                        \
  CLMEND_HALVES(CLMEND_UNARY, name, result, operand, operand)
#define CLMEND_LIFT2(name, type) CLMEND_HALVES(CLMEND_BINARY, name, type, type, type)
#define CLMEND_LIFT3(name, type, second, third)                                                    \
  CLMEND_HALVES(CLMEND_TERNARY, name, type, second, third)

//: clmend_byte_distances
// The sum of the bytes' absolute differences; if `is_masked`, but for those that are 0 in `b`.
CLMEND_FUNCTION uint clmend_byte_distances(uint a, uint b, bool is_masked) {
  uint sum = 0;
  for (uint shift = 0; shift < 32; shift += 8)
    if (!is_masked || (b >> shift & 0xFF) != 0)
      sum += abs_diff(a >> shift & 0xFF, b >> shift & 0xFF);
  return sum;
}

//: clmend_quad_distances
CLMEND_FUNCTION ulong clmend_quad_distances(ulong a, uint b, ulong sums, bool is_masked) {
  ulong result = 0;
  for (uint lane = 0; lane < 4; ++lane)
    result |= (((sums >> 16 * lane) + clmend_byte_distances((uint)(a >> 8 * lane), b, is_masked)) &
               0xFFFF)
              << 16 * lane;
  return result;
}

//: clmend_amd_pack
CLMEND_OVERLOAD uint clmend_amd_pack(float4 a) {
  return ((uint)a.x & 0xFF) | ((uint)a.y & 0xFF) << 8 | ((uint)a.z & 0xFF) << 16 | (uint)a.w << 24;
}

//: clmend_amd_unpack0
CLMEND_OVERLOAD float clmend_amd_unpack0(uint a) { return (float)(a & 0xFF); }
CLMEND_LIFT1(clmend_amd_unpack0, float, uint)

//: clmend_amd_unpack1
CLMEND_OVERLOAD float clmend_amd_unpack1(uint a) { return (float)(a >> 8 & 0xFF); }
CLMEND_LIFT1(clmend_amd_unpack1, float, uint)

//: clmend_amd_unpack2
CLMEND_OVERLOAD float clmend_amd_unpack2(uint a) { return (float)(a >> 16 & 0xFF); }
CLMEND_LIFT1(clmend_amd_unpack2, float, uint)

//: clmend_amd_unpack3
CLMEND_OVERLOAD float clmend_amd_unpack3(uint a) { return (float)(a >> 24 & 0xFF); }
CLMEND_LIFT1(clmend_amd_unpack3, float, uint)

//: clmend_amd_bitalign
CLMEND_OVERLOAD uint clmend_amd_bitalign(uint a, uint b, uint c) {
  return (uint)(((ulong)a << 32 | b) >> (c & 31));
}
CLMEND_LIFT3(clmend_amd_bitalign, uint, uint, uint)

//: clmend_amd_bytealign
CLMEND_OVERLOAD uint clmend_amd_bytealign(uint a, uint b, uint c) {
  return (uint)(((ulong)a << 32 | b) >> (c & 3) * 8);
}
CLMEND_LIFT3(clmend_amd_bytealign, uint, uint, uint)

//: clmend_amd_lerp
CLMEND_OVERLOAD uint clmend_amd_lerp(uint a, uint b, uint c) {
  return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7Fu) + ((a ^ b) & c & 0x01010101u);
}
CLMEND_LIFT3(clmend_amd_lerp, uint, uint, uint)

//: clmend_amd_sad
CLMEND_OVERLOAD uint clmend_amd_sad(uint a, uint b, uint c) {
  return c + clmend_byte_distances(a, b, false);
}
CLMEND_LIFT3(clmend_amd_sad, uint, uint, uint)

//: clmend_amd_sadhi
CLMEND_OVERLOAD uint clmend_amd_sadhi(uint a, uint b, uint c) {
  return c + (clmend_byte_distances(a, b, false) << 16);
}
CLMEND_LIFT3(clmend_amd_sadhi, uint, uint, uint)

//: clmend_amd_sad4
CLMEND_OVERLOAD uint clmend_amd_sad4(uint4 a, uint4 b, uint c) {
  return c + clmend_byte_distances(a.x, b.x, false) + clmend_byte_distances(a.y, b.y, false) +
         clmend_byte_distances(a.z, b.z, false) + clmend_byte_distances(a.w, b.w, false);
}

//: clmend_amd_msad
CLMEND_OVERLOAD uint clmend_amd_msad(uint a, uint b, uint c) {
  return c + clmend_byte_distances(a, b, true);
}
CLMEND_LIFT3(clmend_amd_msad, uint, uint, uint)

//: clmend_amd_qsad
CLMEND_OVERLOAD ulong clmend_amd_qsad(ulong a, uint b, ulong c) {
  return clmend_quad_distances(a, b, c, false);
}
CLMEND_LIFT3(clmend_amd_qsad, ulong, uint, ulong)

//: clmend_amd_mqsad
CLMEND_OVERLOAD ulong clmend_amd_mqsad(ulong a, uint b, ulong c) {
  return clmend_quad_distances(a, b, c, true);
}
CLMEND_LIFT3(clmend_amd_mqsad, ulong, uint, ulong)

//: clmend_amd_sadw
CLMEND_OVERLOAD uint clmend_amd_sadw(uint a, uint b, uint c) {
  return c + abs_diff(a & 0xFFFF, b & 0xFFFF) + abs_diff(a >> 16, b >> 16);
}
CLMEND_LIFT3(clmend_amd_sadw, uint, uint, uint)

//: clmend_amd_sadd
CLMEND_OVERLOAD uint clmend_amd_sadd(uint a, uint b, uint c) { return c + abs_diff(a, b); }
CLMEND_LIFT3(clmend_amd_sadd, uint, uint, uint)

//: clmend_amd_bfm
CLMEND_OVERLOAD uint clmend_amd_bfm(uint a, uint b) { return ((1u << (a & 31)) - 1) << (b & 31); }
CLMEND_LIFT2(clmend_amd_bfm, uint)

//: clmend_amd_bfe
#define CLMEND_DEFINE_BFE(type)                                                                    \
  CLMEND_OVERLOAD type clmend_amd_bfe(type a, uint offset, uint width) {                           \
    offset &= 31;                                                                                  \
    width &= 31;                                                                                   \
    return width == 0            ? 0                                                               \
           : offset + width < 32 ? (type)((uint)a << (32 - offset - width)) >> (32 - width)        \
                                 : a >> offset;                                                    \
  }                                                                                                \
  CLMEND_LIFT3(clmend_amd_bfe, type, uint, uint)
CLMEND_DEFINE_BFE(int)
CLMEND_DEFINE_BFE(uint)

//: clmend_amd_min3
CLMEND_OVERLOAD int clmend_amd_min3(int a, int b, int c) { return min(min(a, b), c); }
CLMEND_LIFT3(clmend_amd_min3, int, int, int)
CLMEND_OVERLOAD uint clmend_amd_min3(uint a, uint b, uint c) { return min(min(a, b), c); }
CLMEND_LIFT3(clmend_amd_min3, uint, uint, uint)
CLMEND_OVERLOAD float clmend_amd_min3(float a, float b, float c) { return fmin(fmin(a, b), c); }
CLMEND_LIFT3(clmend_amd_min3, float, float, float)

//: clmend_amd_max3
CLMEND_OVERLOAD int clmend_amd_max3(int a, int b, int c) { return max(max(a, b), c); }
CLMEND_LIFT3(clmend_amd_max3, int, int, int)
CLMEND_OVERLOAD uint clmend_amd_max3(uint a, uint b, uint c) { return max(max(a, b), c); }
CLMEND_LIFT3(clmend_amd_max3, uint, uint, uint)
CLMEND_OVERLOAD float clmend_amd_max3(float a, float b, float c) { return fmax(fmax(a, b), c); }
CLMEND_LIFT3(clmend_amd_max3, float, float, float)

//: clmend_amd_median3
CLMEND_OVERLOAD int clmend_amd_median3(int a, int b, int c) {
  return max(min(a, b), min(max(a, b), c));
}
CLMEND_LIFT3(clmend_amd_median3, int, int, int)
CLMEND_OVERLOAD uint clmend_amd_median3(uint a, uint b, uint c) {
  return max(min(a, b), min(max(a, b), c));
}
CLMEND_LIFT3(clmend_amd_median3, uint, uint, uint)
CLMEND_OVERLOAD float clmend_amd_median3(float a, float b, float c) {
  return fmax(fmin(a, b), fmin(fmax(a, b), c));
}
CLMEND_LIFT3(clmend_amd_median3, float, float, float)

//: clmend_arm_dot
CLMEND_OVERLOAD int clmend_arm_dot(char4 a, char4 b) {
  const int4 products = convert_int4(a) * convert_int4(b);
  return products.x + products.y + products.z + products.w;
}
CLMEND_OVERLOAD uint clmend_arm_dot(uchar4 a, uchar4 b) {
  const uint4 products = convert_uint4(a) * convert_uint4(b);
  return products.x + products.y + products.z + products.w;
}

//: clmend_arm_dot_acc
CLMEND_OVERLOAD int clmend_arm_dot_acc(char4 a, char4 b, int sum) {
  return (uint)clmend_arm_dot(a, b) + (uint)sum;
}
CLMEND_OVERLOAD uint clmend_arm_dot_acc(uchar4 a, uchar4 b, uint sum) {
  return clmend_arm_dot(a, b) + sum;
}
CLMEND_OVERLOAD int clmend_arm_dot_acc(short2 a, short2 b, int sum) {
  return (uint)(a.x * b.x) + (uint)(a.y * b.y) + (uint)sum;
}
CLMEND_OVERLOAD uint clmend_arm_dot_acc(ushort2 a, ushort2 b, uint sum) {
  return (uint)a.x * b.x + (uint)a.y * b.y + sum;
}

//: clmend_arm_dot_acc_sat
CLMEND_OVERLOAD int clmend_arm_dot_acc_sat(char4 a, char4 b, int sum) {
  return add_sat(clmend_arm_dot(a, b), sum);
}
CLMEND_OVERLOAD uint clmend_arm_dot_acc_sat(uchar4 a, uchar4 b, uint sum) {
  return add_sat(clmend_arm_dot(a, b), sum);
}
