// The geometric functions of double.
#include "double_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef double4 Doubles EACH(double2 double3 double4);

OVERLOADED double clmend_fp64_dot(double a, double b) { return a * b; }
OVERLOADED double clmend_fp64_dot(double2 a, double2 b) { return fma(a.y, b.y, a.x * b.x); }

OVERLOADED double clmend_fp64_dot(double3 a, double3 b) {
  return fma(a.z, b.z, clmend_fp64_dot(a.xy, b.xy));
}

OVERLOADED double clmend_fp64_dot(double4 a, double4 b) {
  return fma(a.w, b.w, clmend_fp64_dot(a.xyz, b.xyz));
}

// Not fused, so that the product of a vector with itself is zero.
OVERLOADED double3 clmend_fp64_cross(double3 a, double3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

OVERLOADED double4 clmend_fp64_cross(double4 a, double4 b) {
  return (double4)(clmend_fp64_cross(a.xyz, b.xyz), 0.0);
}

// The greatest magnitude among the lanes, or a NaN if there is one.
OVERLOADED double double_greatest(double2 p) {
  return as_double(max(double_magnitude(p.x), double_magnitude(p.y)));
}

OVERLOADED double double_greatest(double3 p) {
  return double_greatest((double2)(double_greatest(p.xy), p.z));
}

OVERLOADED double double_greatest(double4 p) {
  return double_greatest((double2)(double_greatest(p.xyz), p.w));
}

OVERLOADED double clmend_fp64_length(double p) { return fabs(p); }

// With the greatest lane scaled to about 1, no square that matters overflows or underflows.
OVERLOADED double clmend_fp64_length(Doubles p) {
  const int exponent = double_stored_exponent(double_greatest(p));
  const Doubles scaled = ldexp(p, -exponent);
  return ldexp(sqrt(clmend_fp64_dot(scaled, scaled)), exponent);
}

OVERLOADED double clmend_fp64_distance(double a, double b) { return fabs(a - b); }
OVERLOADED double clmend_fp64_distance(Doubles a, Doubles b) { return clmend_fp64_length(a - b); }

OVERLOADED double clmend_fp64_normalize(double p) { return double_is_nan(p) ? p : sign(p); }

OVERLOADED Doubles clmend_fp64_normalize(Doubles p) {
  const double greatest = double_greatest(p);
  // Beside an infinity, which counts as 1, a finite lane counts as 0.
  const Doubles scaled = double_is_infinite(greatest) ? copysign(step(greatest, fabs(p)), p)
                                                      : ldexp(p, -double_stored_exponent(greatest));
  // Clover miscompiled an early return for the zero vector.
  const double factor = rsqrt(clmend_fp64_dot(scaled, scaled));
  return scaled * (double_is_zero(greatest) ? 1.0 : factor);
}
