// Between floats and the bits of doubles, for a device that has no double precision.

//: CLMEND_DEFINE_VECTORS
#define CLMEND_DEFINE_VECTORS(name, to, from)                                                      \
  CLMEND_FUNCTION to##2 name##2(from##2 value) { return (to##2)(name(value.x), name(value.y)); }   \
  CLMEND_FUNCTION to##3 name##3(from##3 value) {                                                   \
    return (to##3)(name##2(value.xy), name(value.z));                                              \
  }                                                                                                \
  CLMEND_FUNCTION to##4 name##4(from##4 value) {                                                   \
    return (to##4)(name##2(value.lo), name##2(value.hi));                                          \
  }                                                                                                \
  CLMEND_FUNCTION to##8 name##8(from##8 value) {                                                   \
    return (to##8)(name##4(value.lo), name##4(value.hi));                                          \
  }                                                                                                \
  CLMEND_FUNCTION to##16 name##16(from##16 value) {                                                \
    return (to##16)(name##8(value.lo), name##8(value.hi));                                         \
  }

//: clmend_from_double clmend_from_double2 clmend_from_double3
//: clmend_from_double4 clmend_from_double8 clmend_from_double16
// Rounds to nearest even. What is too small for a normal float becomes 0.
CLMEND_FUNCTION float clmend_from_double(ulong bits) {
  const ulong magnitude = bits & 0x7FFFFFFFFFFFFFFFUL;
  const ulong rounded =
      (magnitude - 0x3800000000000000UL + 0xFFFFFFF + (magnitude >> 29 & 1)) >> 29;
  const uint narrow = magnitude > 0x7FF0000000000000UL   ? 0x7FC00000u
                      : magnitude < 0x3810000000000000UL ? 0u
                                                         : (uint)min(rounded, 0x7F800000UL);
  return as_float(narrow | ((uint)(bits >> 32) & 0x80000000u));
}
CLMEND_DEFINE_VECTORS(clmend_from_double, float, ulong)

//: clmend_to_double clmend_to_double2 clmend_to_double3
//: clmend_to_double4 clmend_to_double8 clmend_to_double16
CLMEND_FUNCTION ulong clmend_to_double(float value) {
  const uint magnitude = as_uint(value) & 0x7FFFFFFFu;
  const ulong bias = magnitude >= 0x7F800000u ? 0x7000000000000000UL : 0x3800000000000000UL;
  const ulong wide = magnitude < 0x800000u ? 0 : ((ulong)magnitude << 29) + bias;
  return wide | (ulong)(as_uint(value) & 0x80000000u) << 32;
}
CLMEND_DEFINE_VECTORS(clmend_to_double, ulong, float)
