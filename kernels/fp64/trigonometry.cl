// Sines, cosines and tangents. An angle is first counted in right angles, modulo 4.
#include "wide_arithmetic.cl"
#pragma once
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The magnitude of a finite x, times 2 / pi, in Q126. Only 192 bits of the constant matter: those
// before them add whole turns, and no double is within 2^-62 of a multiple of a right angle.
fixed128 right_angles_in_radians(wide x) {
  const int first_bit = 63 + clamp(wide_exponent(x), -1, 1023);
  __constant ulong* words = bits_of_two_over_pi + first_bit / 64;
  const ulong high = fixed128_window(words[0], words[1], first_bit % 64);
  const ulong middle = fixed128_window(words[1], words[2], first_bit % 64);
  const ulong low = fixed128_window(words[2], words[3], first_bit % 64);
  return fixed128_add(fixed128_product(x.x, middle), (fixed128)(mul_hi(x.x, low), x.x * high));
}

// The sine of `quadrant` right angles and a `rest` of at most half of one, and the cosine.
// An exact zero is +0, as sinpi, cospi and tanpi want.
wide wide_sincos_in_quadrant(uint quadrant, wide rest, wide* cosine) {
  const long square = wide_fixed_square(rest);
  const wide along = wide_from_fixed(polynomial_cosine(square), 62);
  const wide across = wide_multiply_fixed(rest, polynomial_sine(square), 62);
  const wide back = wide_negate_if(across, !wide_is_zero(rest));
  const wide opposite = wide_negate_if(along, true);
  const bool is_odd = quadrant & 1;
  *cosine = quadrant & 2 ? (is_odd ? across : opposite) : (is_odd ? back : along);
  return quadrant & 2 ? (is_odd ? opposite : back) : (is_odd ? along : across);
}

// x is in radians, or else in half turns.
wide wide_sincos(wide x, bool in_radians, wide* cosine) {
  uint quadrant = 0;
  wide rest = wide_multiply(wide_abs(x), in_radians ? wide_two_over_pi() : wide_power_of_two(1));
  if (wide_exponent(rest) >= -1) {
    fixed128 angle = in_radians ? right_angles_in_radians(x) : (fixed128)(0UL, wide_modulo_two(x));
    quadrant = (uint)((angle.hi + (1UL << 61)) >> 62);
    angle.hi -= (ulong)quadrant << 62;
    rest = wide_from_fixed128(angle, 126);
  }
  return wide_negate_if(wide_sincos_in_quadrant(quadrant, rest, cosine), wide_is_negative(x));
}

double sine_of(double x, bool in_radians) {
  wide cosine;
  const wide sine = wide_sincos(wide_from_double(x), in_radians, &cosine);
  return isfinite(x) ? wide_to_double(sine) : nan_for_argument(x);
}

double cosine_of(double x, bool in_radians) {
  wide cosine;
  wide_sincos(wide_from_double(x), in_radians, &cosine);
  return isfinite(x) ? wide_to_double(cosine) : nan_for_argument(x);
}

double tangent_of(double x, bool in_radians) {
  wide cosine;
  const wide sine = wide_sincos(wide_from_double(x), in_radians, &cosine);
  return isfinite(x) ? wide_to_double(wide_divide(sine, cosine)) : nan_for_argument(x);
}

LARGE double clmend_fp64_sin(double x) { return sine_of(x, true); }

LARGE double clmend_fp64_cos(double x) { return cosine_of(x, true); }

LARGE double clmend_fp64_tan(double x) { return tangent_of(x, true); }

LARGE double clmend_fp64_sinpi(double x) { return sine_of(x, false); }

LARGE double clmend_fp64_cospi(double x) { return cosine_of(x, false); }

LARGE double clmend_fp64_tanpi(double x) { return tangent_of(x, false); }

LARGE double clmend_fp64_sincos(double x, double* cosine) {
  wide wide_cosine;
  const wide sine = wide_sincos(wide_from_double(x), true, &wide_cosine);
  *cosine = isfinite(x) ? wide_to_double(wide_cosine) : nan_for_argument(x);
  return isfinite(x) ? wide_to_double(sine) : nan_for_argument(x);
}
