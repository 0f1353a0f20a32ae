// Below 1/2, erf is computed, and from there erfc. Each gives the other with no cancellation.
#include "exponentials.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

wide wide_erf_near_zero(wide x) {
  return wide_multiply_fixed(x, polynomial_erf(wide_fixed_square(x)), 62);
}

// erfc(|x|), which rounds to 0 well before 28. Without its factor e^(-x^2), it is smooth in
// 1 / (|x| + 4).
wide wide_erfc_of_tail(double x) {
  const wide magnitude = wide_from_double(fabs(x) < 28.0 ? fabs(x) : 28.0);
  const wide u = wide_divide(wide_from_int(5), wide_add(magnitude, wide_power_of_two(2)));
  const long centred = wide_to_fixed(wide_subtract(u, wide_from_fixed(5, 3)), 64);
  const wide bell = wide_exp(wide_negate_if(wide_multiply(magnitude, magnitude), true));
  return wide_multiply(bell, wide_multiply_fixed(u, polynomial_erfc(centred), 63));
}

LARGE double clmend_fp64_erf(double x) {
  const wide magnitude = fabs(x) < 0.5 ? wide_erf_near_zero(wide_from_double(x))
                                       : wide_subtract(wide_one(), wide_erfc_of_tail(x));
  return isnan(x) ? nan_for_argument(x) : copysign(wide_to_double(magnitude), x);
}

LARGE double clmend_fp64_erfc(double x) {
  const bool is_small = fabs(x) < 0.5;
  const wide part = is_small ? wide_erf_near_zero(wide_from_double(x)) : wide_erfc_of_tail(x);
  const wide result = x >= 0.5 ? part : wide_subtract(wide_power_of_two(is_small ? 0 : 1), part);
  return isnan(x) ? nan_for_argument(x) : wide_to_double(result);
}
