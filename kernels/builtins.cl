// Builtins of later versions of OpenCL C.

//: CLMEND_DEFINE_LANE
#define CLMEND_DEFINE_LANE(type, element)                                                          \
  CLMEND_FUNCTION element clmend_lane_##type(type vector, int index) {                             \
    return ((element*)&vector)[index];                                                             \
  }

//: CLMEND_CLEAR
#define CLMEND_CLEAR(object) clmend_clear((uchar*)&object, sizeof object)
CLMEND_FUNCTION void clmend_clear(uchar* bytes, uint size) {
  for (uint index = 0; index < size; ++index)
    bytes[index] = 0;
}

//: CLMEND_FOR_INTEGERS
// Calls define(signed type, unsigned type, unsigned element) for every integer type.
#define CLMEND_FOR_WIDTHS(define, type)                                                            \
  define(type, u##type, u##type) define(type##2, u##type##2, u##type)                              \
      define(type##3, u##type##3, u##type) define(type##4, u##type##4, u##type)                    \
          define(type##8, u##type##8, u##type) define(type##16, u##type##16, u##type)
#define CLMEND_FOR_INTEGERS(define)                                                                \
  CLMEND_FOR_WIDTHS(define, char)                                                                  \
  CLMEND_FOR_WIDTHS(define, short) CLMEND_FOR_WIDTHS(define, int) CLMEND_FOR_WIDTHS(define, long)

//: clmend_popcount
#define CLMEND_DEFINE_POPCOUNT(type, bits, element)                                                \
  CLMEND_OVERLOAD bits clmend_popcount(bits value) {                                               \
    value -= value >> 1 & (element)0x5555555555555555UL;                                           \
    value =                                                                                        \
        (value & (element)0x3333333333333333UL) + (value >> 2 & (element)0x3333333333333333UL);    \
    value = (value + (value >> 4)) & (element)0x0F0F0F0F0F0F0F0FUL;                                \
    value *= (element)0x0101010101010101UL;                                                        \
    return value >> (int)(8 * sizeof(element) - 8);                                                \
  }                                                                                                \
  CLMEND_OVERLOAD type clmend_popcount(type value) {                                               \
    return as_##type(clmend_popcount(as_##bits(value)));                                           \
  }
CLMEND_FOR_INTEGERS(CLMEND_DEFINE_POPCOUNT)

//: clmend_ctz
#define CLMEND_DEFINE_CTZ(type, bits, element)                                                     \
  CLMEND_OVERLOAD bits clmend_ctz(bits value) {                                                    \
    const bits below = ~value & (value - (element)1);                                              \
    return (element)(8 * sizeof(element)) - clz(below);                                            \
  }                                                                                                \
  CLMEND_OVERLOAD type clmend_ctz(type value) { return as_##type(clmend_ctz(as_##bits(value))); }
CLMEND_FOR_INTEGERS(CLMEND_DEFINE_CTZ)

//: clmend_global_linear_id
CLMEND_FUNCTION size_t clmend_global_linear_id(void) {
  return ((get_global_id(2) - get_global_offset(2)) * get_global_size(1) + get_global_id(1) -
          get_global_offset(1)) *
             get_global_size(0) +
         get_global_id(0) - get_global_offset(0);
}

//: clmend_local_linear_id
CLMEND_FUNCTION size_t clmend_local_linear_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}
