// The hyperbolic functions and their inverses, through expm1 and log1p so that nothing cancels.
#include "exponentials.cl"
#include "logarithms.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// With g = e^|x| - 1, this is (g + g / (g + 1)) / 2.
LARGE double clmend_fp64_sinh(double x) {
  const wide growth = wide_expm1(wide_from_double(fabs(x)));
  const wide twice = wide_add(growth, wide_divide(growth, wide_add(growth, wide_one())));
  return isnan(x) ? nan_for_argument(x) : copysign(wide_to_double(wide_scale(twice, -1)), x);
}

LARGE double clmend_fp64_cosh(double x) {
  const wide power = wide_exp(wide_from_double(fabs(x)));
  const wide twice = wide_add(power, wide_divide(wide_one(), power));
  return isnan(x) ? nan_for_argument(x) : wide_to_double(wide_scale(twice, -1));
}

// With g = e^|2x| - 1, this is g / (g + 2).
LARGE double clmend_fp64_tanh(double x) {
  const wide growth = wide_expm1(wide_scale(wide_from_double(fabs(x)), 1));
  const wide ratio = wide_divide(growth, wide_add(growth, wide_power_of_two(1)));
  return isnan(x) ? nan_for_argument(x) : copysign(wide_to_double(ratio), x);
}

// log1p(|x| + x^2 / (1 + sqrt(1 + x^2)))
LARGE double clmend_fp64_asinh(double x) {
  const wide magnitude = wide_from_double(fabs(x));
  const wide square = wide_multiply(magnitude, magnitude);
  const wide root = wide_sqrt(wide_add(square, wide_one()));
  const wide growth = wide_add(magnitude, wide_divide(square, wide_add(root, wide_one())));
  return isnan(x) ? nan_for_argument(x) : copysign(wide_to_double(wide_log1p(growth)), x);
}

// log1p(x - 1 + sqrt((x - 1)(x + 1)))
LARGE double clmend_fp64_acosh(double x) {
  const wide excess = wide_subtract(wide_from_double(x), wide_one());
  const wide root = wide_sqrt(wide_multiply(excess, wide_add(excess, wide_power_of_two(1))));
  return x >= 1.0 ? wide_to_double(wide_log1p(wide_add(excess, root))) : nan_for_argument(x);
}

// log1p(2|x| / (1 - |x|)) / 2
LARGE double clmend_fp64_atanh(double x) {
  const wide magnitude = wide_from_double(fabs(x));
  const wide growth = wide_divide(wide_scale(magnitude, 1), wide_subtract(wide_one(), magnitude));
  return fabs(x) <= 1.0 ? copysign(wide_to_double(wide_scale(wide_log1p(growth), -1)), x)
                        : nan_for_argument(x);
}
