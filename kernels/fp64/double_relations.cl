// The relational functions of double.
#include "double_fields.cl"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

int clmend_fp64_isfinite(double x) { return double_is_finite(x); }
int clmend_fp64_isinf(double x) { return double_is_infinite(x); }
int clmend_fp64_isnan(double x) { return double_is_nan(x); }
int clmend_fp64_isnormal(double x) { return double_is_normal_exponent(double_stored_exponent(x)); }
int clmend_fp64_signbit(double x) { return double_is_negative(x); }

int clmend_fp64_isequal(double x, double y) { return x == y; }
int clmend_fp64_isnotequal(double x, double y) { return x != y; }
int clmend_fp64_isgreater(double x, double y) { return x > y; }
int clmend_fp64_isgreaterequal(double x, double y) { return x >= y; }
int clmend_fp64_isless(double x, double y) { return x < y; }
int clmend_fp64_islessequal(double x, double y) { return x <= y; }
int clmend_fp64_isunordered(double x, double y) { return double_is_nan(x) || double_is_nan(y); }
int clmend_fp64_isordered(double x, double y) { return !clmend_fp64_isunordered(x, y); }
int clmend_fp64_islessgreater(double x, double y) { return clmend_fp64_isordered(x, y) && x != y; }
