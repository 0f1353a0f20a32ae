// cl_khr_integer_dot_product, by its specification.
#include "../library.h"
#pragma once

typedef char4 Left EACH(uchar4 char4 uchar4 char4);
typedef char4 Right EACH(uchar4 char4 char4 uchar4);
typedef int Sum EACH(uint int int int);

// Four products of bytes fit an int, whatever their signs.
int dot_of_widened(int4 a, int4 b) {
  const int4 products = a * b;
  return products.x + products.y + products.z + products.w;
}

OVERLOADED Sum clmend_dot(Left a, Right b) {
  return dot_of_widened(convert_int4(a), convert_int4(b));
}

OVERLOADED Sum clmend_dot_acc_sat(Left a, Right b, Sum sum) {
  return add_sat(clmend_dot(a, b), sum);
}

// The order of the bytes does not matter to their sum.
int4 dot_unsigned_bytes(uint word) { return convert_int4(as_uchar4(word)); }
int4 dot_signed_bytes(uint word) { return convert_int4(as_char4(word)); }

uint clmend_dot_4x8packed_uu_uint(uint a, uint b) {
  return dot_of_widened(dot_unsigned_bytes(a), dot_unsigned_bytes(b));
}

int clmend_dot_4x8packed_ss_int(uint a, uint b) {
  return dot_of_widened(dot_signed_bytes(a), dot_signed_bytes(b));
}

int clmend_dot_4x8packed_us_int(uint a, uint b) {
  return dot_of_widened(dot_unsigned_bytes(a), dot_signed_bytes(b));
}

int clmend_dot_4x8packed_su_int(uint a, uint b) { return clmend_dot_4x8packed_us_int(b, a); }

uint clmend_dot_acc_sat_4x8packed_uu_uint(uint a, uint b, uint sum) {
  return add_sat(clmend_dot_4x8packed_uu_uint(a, b), sum);
}

int clmend_dot_acc_sat_4x8packed_ss_int(uint a, uint b, int sum) {
  return add_sat(clmend_dot_4x8packed_ss_int(a, b), sum);
}

int clmend_dot_acc_sat_4x8packed_us_int(uint a, uint b, int sum) {
  return add_sat(clmend_dot_4x8packed_us_int(a, b), sum);
}

int clmend_dot_acc_sat_4x8packed_su_int(uint a, uint b, int sum) {
  return add_sat(clmend_dot_4x8packed_su_int(a, b), sum);
}
