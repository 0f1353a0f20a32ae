// Exact remainders of halves. Each finite one is a multiple of 2^-24, so integers do the work.
#include "half_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// |x| * 2^24, which has at most 40 bits.
ulong half_in_units(half x) {
  const uint shift = max(half_magnitude(x) >> 10, 1u) - 1;
  return (ulong)(half_magnitude(x) - (shift << 10)) << shift;
}

// x - n * y, where n is x / y rounded to nearest or towards zero. Gives the low bits of |n| too.
LARGE half half_reduce(half x, half y, bool to_nearest, uint* quotient) {
  *quotient = 0;
  if (!half_is_finite(x) || half_is_nan(y) || half_is_zero(y))
    return half_of_bits(HALF_QUIET_NAN);
  if (half_is_infinite(y))
    return x;

  const ulong modulus = half_in_units(y);
  ulong rest = half_in_units(x) % modulus;
  *quotient = half_in_units(x) / modulus;
  if (to_nearest && 2 * rest + (*quotient & 1) > modulus) {
    rest = modulus - rest;
    x = -x;
    ++*quotient;
  }
  return half_with_sign_of(x, half_magnitude((float)rest * 0x1p-24f));
}

half clmend_fp16_fmod(half x, half y) {
  uint quotient;
  return half_reduce(x, y, false, &quotient);
}

half clmend_fp16_remainder(half x, half y) {
  uint quotient;
  return half_reduce(x, y, true, &quotient);
}

half clmend_fp16_remquo(half x, half y, int* low_bits) {
  uint quotient;
  const half rest = half_reduce(x, y, true, &quotient);
  const int kept = quotient & 127;
  *low_bits = half_is_negative(x) == half_is_negative(y) ? kept : -kept;
  return rest;
}
