// The functions of half that are one operation of the soft arithmetic, or a few in float.
#include "../soft/arithmetic16.cl"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

half clmend_fp16_fma(half a, half b, half c) {
  return as_half(clmend_soft16_fma(as_ushort(a), as_ushort(b), as_ushort(c)));
}

half clmend_fp16_sqrt(half x) { return as_half(clmend_soft16_sqrt(as_ushort(x))); }
half clmend_fp16_rsqrt(half x) { return rsqrt((float)x); }
half clmend_fp16_mad(half a, half b, half c) { return clmend_fp16_fma(a, b, c); }
half clmend_fp16_fdim(half x, half y) { return x <= y ? 0.0h : x - y; }
half clmend_fp16_degrees(half x) { return degrees((float)x); }
half clmend_fp16_radians(half x) { return radians((float)x); }
half clmend_fp16_mix(half x, half y, half a) { return mix((float)x, (float)y, (float)a); }

half clmend_fp16_smoothstep(half low, half high, half x) {
  return smoothstep((float)low, (float)high, (float)x);
}
