// Exact remainders of doubles. The exponents may be 2,097 apart, so in place of a long division the
// power of two between them is reduced by squaring. That needs no loop.
#include "double_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// 2^115 / modulus, short by less than one part in 2^59. The modulus is a significand.
ulong modular_reciprocal(ulong modulus) {
  const ulong estimate = (1UL << 63) / ((modulus >> 21) + 1); // 30 bits of 2^84 / modulus.
  const ulong shortfall = -(modulus * estimate);              // From 2^84, which wraps to 0.
  return (estimate << 31) + (mul_hi(estimate << 31, shortfall) >> 20);
}

// a * b / modulus, or one less. Each factor is below 4 * modulus.
ulong modular_quotient(ulong a, ulong b, ulong reciprocal) {
  return mul_hi(mul_hi(a << 9, b << 9), reciprocal) >> 5;
}

// Congruent to a * b, and below 2 * modulus.
ulong modular_product(ulong a, ulong b, ulong modulus, ulong reciprocal) {
  return a * b - modular_quotient(a, b, reciprocal) * modulus;
}

// The same for value * 2^shift.
ulong modular_shift(ulong value, int shift, ulong modulus, ulong reciprocal) {
  ulong power = 1UL << (shift >> 6);
  REPEAT(turn, 6)
    power = modular_product(power, power << (shift >> (5 - turn) & 1), modulus, reciprocal);
  return modular_product(value, power, modulus, reciprocal);
}

// Divides value * 2^shift, and gives the remainder and the low bits of the quotient.
ulong modular_divide(ulong value, int shift, ulong modulus, uint* quotient) {
  const ulong reciprocal = modular_reciprocal(modulus);
  if (shift > 52) {
    value = modular_shift(value, shift - 52, modulus, reciprocal);
    shift = 52;
  }
  const ulong estimate = modular_quotient(value, 1UL << shift, reciprocal);
  const ulong rest = (value << shift) - estimate * modulus;
  *quotient = (uint)estimate + (rest >= modulus);
  return rest >= modulus ? rest - modulus : rest;
}

// x - n * y, where n is x / y rounded to nearest or towards zero. Gives the low bits of |n| too.
LARGE double double_reduce(double x, double y, bool to_nearest, uint* quotient) {
  *quotient = 0;
  if (!double_is_finite(x) || double_is_nan(y) || double_is_zero(y))
    return as_double(DOUBLE_QUIET_NAN);
  const int gap = double_exponent(x) - double_exponent(y);
  if (double_is_zero(x) || double_is_infinite(y) || gap < -1)
    return x;

  // The rest is counted in halves of the last place of y, so the modulus stands for y / 2.
  const ulong modulus = double_significand(y);
  ulong rest = double_significand(x);
  if (gap >= 0)
    rest = 2 * modular_divide(rest, gap, modulus, quotient);
  if (to_nearest && rest + (*quotient & 1) > modulus) {
    rest = 2 * modulus - rest;
    x = -x;
    ++*quotient;
  }
  const int shift = (int)clz(rest) - 10;
  return double_with_sign_of(
      x, rest == 0 ? 0 : double_from_parts(rest << shift >> 1, double_exponent(y) - shift));
}

double clmend_fp64_fmod(double x, double y) {
  uint quotient;
  return double_reduce(x, y, false, &quotient);
}

double clmend_fp64_remainder(double x, double y) {
  uint quotient;
  return double_reduce(x, y, true, &quotient);
}

double clmend_fp64_remquo(double x, double y, int* low_bits) {
  uint quotient;
  const double rest = double_reduce(x, y, true, &quotient);
  const int kept = quotient & 127;
  *low_bits = double_is_negative(x) == double_is_negative(y) ? kept : -kept;
  return rest;
}
