// Between floats and the bits of doubles, for a device that has no double precision.
#include "../library.h"

#define Space __global
// Nothing, or volatile.
#define Access
typedef float Floats;
typedef ulong Bits;
#define Assign +=

// Rounds to nearest even. What is too small for a normal float becomes 0.
ELEMENTWISE float clmend_narrow_double(ulong bits) {
  const ulong magnitude = bits & 0x7FFFFFFFFFFFFFFFUL;
  const ulong rounded =
      (magnitude - 0x3800000000000000UL + 0xFFFFFFF + (magnitude >> 29 & 1)) >> 29;
  const uint narrow = magnitude > 0x7FF0000000000000UL   ? 0x7FC00000u
                      : magnitude < 0x3810000000000000UL ? 0u
                                                         : (uint)min(rounded, 0x7F800000UL);
  return as_float(narrow | ((uint)(bits >> 32) & 0x80000000u));
}

ELEMENTWISE ulong clmend_widen_float(float value) {
  const uint magnitude = as_uint(value) & 0x7FFFFFFFu;
  const ulong bias = magnitude >= 0x7F800000u ? 0x7000000000000000UL : 0x3800000000000000UL;
  const ulong wide = magnitude < 0x800000u ? 0 : ((ulong)magnitude << 29) + bias;
  return wide | (ulong)(as_uint(value) & 0x80000000u) << 32;
}

Bits clmend_Verb_after_Floats(Floats operand, Bits bits) {
  Floats value = clmend_narrow_double(bits);
  return clmend_widen_float(value Assign operand);
}

Bits clmend_update_Verb_Access_Space_Bits(Space Access Bits* object, Floats operand) {
  const Bits bits = clmend_Verb_after_Floats(operand, *object);
  *object = bits;
  return bits;
}

Floats clmend_update_step_Access_Space_Bits(Space Access Bits* object, int step, bool gives_new) {
  const Floats old = clmend_narrow_double(*object);
  *object = clmend_widen_float(old + step);
  return gives_new ? old + step : old;
}
