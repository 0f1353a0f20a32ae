// cl_arm_integer_dot_product, by its specification.
#include "integer_dots.cl"

OVERLOADED int clmend_arm_dot(char4 a, char4 b) {
  return dot_of_widened(convert_int4(a), convert_int4(b));
}

OVERLOADED uint clmend_arm_dot(uchar4 a, uchar4 b) {
  return dot_of_widened(convert_int4(a), convert_int4(b));
}

OVERLOADED int clmend_arm_dot_acc(char4 a, char4 b, int sum) {
  return (uint)clmend_arm_dot(a, b) + (uint)sum;
}

OVERLOADED uint clmend_arm_dot_acc(uchar4 a, uchar4 b, uint sum) {
  return clmend_arm_dot(a, b) + sum;
}

OVERLOADED int clmend_arm_dot_acc(short2 a, short2 b, int sum) {
  return (uint)(a.x * b.x) + (uint)(a.y * b.y) + (uint)sum;
}

OVERLOADED uint clmend_arm_dot_acc(ushort2 a, ushort2 b, uint sum) {
  return (uint)a.x * b.x + (uint)a.y * b.y + sum;
}

OVERLOADED int clmend_arm_dot_acc_sat(char4 a, char4 b, int sum) {
  return add_sat(clmend_arm_dot(a, b), sum);
}

OVERLOADED uint clmend_arm_dot_acc_sat(uchar4 a, uchar4 b, uint sum) {
  return add_sat(clmend_arm_dot(a, b), sum);
}
