// Each of these is the angle of a point, found in half turns and multiplied by a `unit`: pi or 1.
#include "wide_arithmetic.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The angle is a multiple of 45 degrees, plus or minus the arc tangent of a slope below 1/2.
double angle_of_point(wide y, wide x, wide unit) {
  const bool is_steep = wide_is_smaller(x, y);
  wide rise = wide_abs(is_steep ? x : y);
  wide run = wide_abs(is_steep ? y : x);
  int eighths = 0;
  if (!wide_is_smaller(wide_scale(rise, 1), run)) {
    const wide sum = wide_add(rise, run);
    rise = wide_subtract(rise, run);
    run = sum;
    eighths = 1;
  }
  eighths = is_steep ? 2 - eighths : eighths;
  eighths = wide_is_negative(x) ? 4 - eighths : eighths;

  const wide slope = wide_negate_if(wide_divide(rise, run), is_steep != wide_is_negative(x));
  const wide arc = wide_multiply_fixed(slope, polynomial_atanpi(wide_fixed_square(slope)), 64);
  const wide angle = wide_add(wide_from_fixed(eighths, 2), arc);
  return wide_to_double(wide_negate_if(wide_multiply(angle, unit), wide_is_negative(y)));
}

// sqrt(1 - x^2), in factors that are exact where it is small.
wide wide_other_leg(wide x) {
  return wide_sqrt(wide_multiply(wide_subtract(wide_one(), x), wide_add(wide_one(), x)));
}

double arc_sine_of(double x, wide unit) {
  const wide leg = wide_from_double(x);
  return fabs(x) <= 1.0 ? angle_of_point(leg, wide_other_leg(leg), unit) : nan_for_argument(x);
}

double arc_cosine_of(double x, wide unit) {
  const wide leg = wide_from_double(x);
  return fabs(x) <= 1.0 ? angle_of_point(wide_other_leg(leg), leg, unit) : nan_for_argument(x);
}

double arc_tangent_of(double y, double x, wide unit) {
  if (isnan(y) || isnan(x))
    return nan_for_arguments(y, x);
  // The origin counts as a point on the x axis.
  return angle_of_point(wide_from_double(y), wide_from_double(y == 0.0 ? copysign(1.0, x) : x),
                        unit);
}

LARGE double clmend_fp64_asin(double x) { return arc_sine_of(x, wide_pi()); }

LARGE double clmend_fp64_acos(double x) { return arc_cosine_of(x, wide_pi()); }

LARGE double clmend_fp64_atan(double x) { return arc_tangent_of(x, 1.0, wide_pi()); }

LARGE double clmend_fp64_atan2(double y, double x) { return arc_tangent_of(y, x, wide_pi()); }

LARGE double clmend_fp64_asinpi(double x) { return arc_sine_of(x, wide_one()); }

LARGE double clmend_fp64_acospi(double x) { return arc_cosine_of(x, wide_one()); }

LARGE double clmend_fp64_atanpi(double x) { return arc_tangent_of(x, 1.0, wide_one()); }

LARGE double clmend_fp64_atan2pi(double y, double x) { return arc_tangent_of(y, x, wide_one()); }
