// The geometric functions of half. In float, no product of two halves overflows or underflows.
#include "../library.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef half4 Halves EACH(half half2 half3 half4);
typedef float4 Floats EACH(float float2 float3 float4);

#define convert_Halves convert_half4
#define convert_Floats convert_float4

OVERLOADED half clmend_fp16_dot(Halves a, Halves b) {
  return dot(convert_Floats(a), convert_Floats(b));
}

OVERLOADED half3 clmend_fp16_cross(half3 a, half3 b) {
  return convert_half3(cross(convert_float3(a), convert_float3(b)));
}

OVERLOADED half4 clmend_fp16_cross(half4 a, half4 b) {
  return (half4)(clmend_fp16_cross(a.xyz, b.xyz), 0.0h);
}

// The driver's length() would spend time on scaling.
OVERLOADED float half_norm(Floats p) { return sqrt(dot(p, p)); }

OVERLOADED half clmend_fp16_length(Halves p) { return half_norm(convert_Floats(p)); }

OVERLOADED half clmend_fp16_distance(Halves a, Halves b) {
  return half_norm(convert_Floats(a) - convert_Floats(b));
}

OVERLOADED Halves clmend_fp16_normalize(Halves p) {
  Floats wide = convert_Floats(p);
  if (dot(wide, wide) == 0)
    return p;
  // Beside an infinity, which counts as 1, a finite lane counts as 0.
  if (isinf(dot(wide, wide)))
    wide = copysign(step(INFINITY, fabs(wide)), wide);
  return convert_Halves(wide * rsqrt(dot(wide, wide)));
}
