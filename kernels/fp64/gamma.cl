// The gamma function and its logarithm, by Stirling's formula.
#include "exponentials.cl"
#include "logarithms.cl"
#include "trigonometry.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// Gamma is the result times 2^power, with the power in Q64. |x| must be below 2^54, and no pole.
wide gamma_in_parts(wide x, fixed128* power) {
  wide z = wide_abs(x);
  wide divisor = wide_one();
  if (wide_exponent(z) < 2) {
    // gamma(z) = gamma(z + 4) / (z (z + 1) (z + 2) (z + 3)), and the last is p (p + 2).
    const wide p = wide_multiply(z, wide_add(z, wide_from_int(3)));
    divisor = wide_multiply(p, wide_add(p, wide_power_of_two(1)));
    z = wide_add(z, wide_power_of_two(2));
  }
  const long inverse = wide_to_fixed(wide_divide(wide_one(), z), 64);
  wide dividend = wide_from_fixed(polynomial_stirling(inverse), 61);
  const fixed128 stirling =
      fixed128_add(wide_fixed_product(wide_subtract(z, wide_power_of_two(-1)), wide_log2(z)),
                   wide_fixed_product(wide_negate_if(z, true), wide_log2_e()));

  *power = fixed128_negate_if(stirling, wide_is_negative(x));
  if (wide_is_negative(x)) {
    // gamma(x) = pi / (|x| sin(pi x) gamma(|x|))
    wide cosine;
    const wide wave = wide_multiply(wide_abs(x), wide_sincos(x, false, &cosine));
    const wide reflected = wide_multiply(wide_pi(), divisor);
    divisor = wide_multiply(wave, dividend);
    dividend = reflected;
  }
  return wide_divide(dividend, divisor);
}

// It counts -infinity as one.
bool gamma_is_negative_integer(wide x) {
  return wide_is_negative(x) && wide_modulo_two(x) << 1 == 0;
}

// Zeros need no care, and from 172 the result is infinite.
LARGE double clmend_fp64_tgamma(double x) {
  const wide argument = wide_from_double(x > 172.0 ? 172.0 : x);
  if (isnan(x) || gamma_is_negative_integer(argument))
    return nan_for_argument(x);
  fixed128 power;
  const wide factor = gamma_in_parts(argument, &power);
  return wide_to_double(wide_multiply(factor, wide_exp2(power)));
}

// Within 1/4 of the zeros at 1 and 2, where the parts of gamma would cancel.
wide lgamma_near_zero(wide x, bool is_near_one) {
  const wide offset = wide_subtract(x, wide_power_of_two(is_near_one ? 0 : 1));
  const long t = wide_to_fixed(offset, 64);
  const long slope = is_near_one ? polynomial_lgamma_one(t) : polynomial_lgamma_two(t);
  return wide_is_zero(offset) ? offset : wide_multiply_fixed(offset, slope, 62);
}

LARGE double clmend_fp64_lgamma_r(double x, int* gamma_sign) {
  const wide argument = wide_from_double(x);
  if (isnan(x) || x == 0.0 || gamma_is_negative_integer(argument)) {
    *gamma_sign = 0;
    return isnan(x) ? nan_for_argument(x) : as_double(DOUBLE_INFINITY);
  }
  *gamma_sign = 1;
  if ((x > 0.75 && x < 1.25) || (x > 1.75 && x < 2.25))
    return wide_to_double(lgamma_near_zero(argument, x < 1.5));

  // Of a huge x, only x (log(x) - 1) shows.
  const bool is_huge = wide_exponent(argument) >= 54;
  fixed128 power = 0;
  const wide factor = is_huge ? argument : gamma_in_parts(argument, &power);
  const wide logarithm = wide_log2(factor);
  const wide binary = is_huge ? wide_multiply(argument, wide_subtract(logarithm, wide_log2_e()))
                              : wide_add(logarithm, wide_from_fixed128(power, 64));
  *gamma_sign = wide_is_negative(factor) ? -1 : 1;
  return wide_to_double(wide_multiply(binary, wide_ln_2()));
}

double clmend_fp64_lgamma(double x) {
  int gamma_sign;
  return clmend_fp64_lgamma_r(x, &gamma_sign);
}
