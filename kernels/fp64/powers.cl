// Powers and roots.
#include "exponentials.cl"
#include "logarithms.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// Of the magnitude. It is right for zeros and infinities too, unless it multiplies one by the
// other.
wide wide_pow(wide x, wide y) { return wide_exp2(wide_fixed_product(wide_log2(x), y)); }

double power_with_sign(double x, wide y, bool is_odd) {
  return wide_to_double(wide_negate_if(wide_pow(wide_from_double(x), y), is_odd && signbit(x)));
}

LARGE double clmend_fp64_pow(double x, double y) {
  if (y == 0.0 || x == 1.0 || (x == -1.0 && isinf(y)))
    return 1.0;
  const wide exponent = wide_from_double(y);
  const ulong parity = wide_modulo_two(exponent);
  const bool is_integer = parity << 1 == 0;
  if (isnan(x) || isnan(y) || (x < 0.0 && isfinite(x) && !is_integer))
    return nan_for_arguments(x, y);
  return power_with_sign(x, exponent, parity == 1UL << 63);
}

LARGE double clmend_fp64_pown(double x, int n) {
  if (n == 0)
    return 1.0;
  return isnan(x) ? nan_for_argument(x) : power_with_sign(x, wide_from_int(n), n & 1);
}

LARGE double clmend_fp64_powr(double x, double y) {
  const bool is_indeterminate = y == 0.0 ? x == 0.0 || isinf(x) : x == 1.0 && isinf(y);
  if (!(x >= 0.0) || isnan(y) || is_indeterminate)
    return nan_for_arguments(x, y);
  return power_with_sign(x, wide_from_double(y), false);
}

// Whole multiples of n leave the exponent first, so that the error in 1 / n is not magnified.
double root_with_sign(double x, int n) {
  const wide base = wide_from_double(x);
  const int whole = clamp(wide_exponent(base), -1074, 1023) / n;
  const wide inverse = wide_divide(wide_one(), wide_from_int(n));
  const wide root = wide_scale(wide_pow(wide_scale(base, -whole * n), inverse), whole);
  return wide_to_double(wide_negate_if(root, n & 1 && signbit(x)));
}

LARGE double clmend_fp64_rootn(double x, int n) {
  const bool is_defined = n & 1 ? !isnan(x) : n != 0 && x >= 0.0;
  return is_defined ? root_with_sign(x, n) : nan_for_argument(x);
}

LARGE double clmend_fp64_cbrt(double x) {
  return isnan(x) ? nan_for_argument(x) : root_with_sign(x, 3);
}

LARGE double clmend_fp64_hypot(double x, double y) {
  if ((isnan(x) || isnan(y)) && !isinf(x) && !isinf(y))
    return nan_for_arguments(x, y);
  const wide a = wide_from_double(x);
  const wide b = wide_from_double(y);
  return wide_to_double(wide_sqrt(wide_add(wide_multiply(a, a), wide_multiply(b, b))));
}
