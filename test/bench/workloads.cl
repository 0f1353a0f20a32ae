// The benchmark's kernels: four on images, two on cast pointers, and two that do next to nothing.
__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
__constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define AT(x, y, z) read_imagef(in, nearest, at + (int4)(x, y, z, 0)).s0

__kernel void stencil(__read_only image3d_t in, __write_only image3d_t out) {
  const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  const float faces = AT(-1, 0, 0) + AT(1, 0, 0) + AT(0, -1, 0) + AT(0, 1, 0) + AT(0, 0, -1) + AT(0, 0, 1);
  const float edges = AT(-1, -1, 0) + AT(1, -1, 0) + AT(-1, 1, 0) + AT(1, 1, 0) + AT(-1, 0, -1) + AT(1, 0, -1) +
                      AT(-1, 0, 1) + AT(1, 0, 1) + AT(0, -1, -1) + AT(0, 1, -1) + AT(0, -1, 1) + AT(0, 1, 1);
  write_imagef(out, at, (float4)((AT(0, 0, 0) + faces + edges) * (1.0f / 19)));
}

__kernel void trilinear(__read_only image3d_t in, __write_only image3d_t out) {
  const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  const float4 from = (float4)(0.9988f * at.x - 0.05f * at.y + 0.8f, 0.05f * at.x + 0.9988f * at.y + 0.3f, at.z + 0.9f, 0);
  write_imagef(out, at, read_imagef(in, linear, from));
}

__kernel void blur(__read_only image2d_t in, __write_only image2d_t out) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int y = -1; y <= 1; ++y)
    for (int x = -1; x <= 1; ++x)
      sum += read_imagef(in, nearest, at + (int2)(x, y));
  write_imagef(out, at, sum * (1.0f / 9));
}

__kernel void bilinear(__read_only image2d_t in, __write_only image2d_t out) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float2 from = (float2)(0.9988f * at.x - 0.05f * at.y + 0.8f, 0.05f * at.x + 0.9988f * at.y + 0.3f);
  write_imagef(out, at, read_imagef(in, linear, from));
}

// `offset` is 0, which the compiler cannot know.
#define DEFINE_ADD(scalar, lanes) \
  __kernel void add_##scalar##lanes(__global const scalar* a, __global const scalar* b, __global scalar* sum, int offset) { \
    const size_t at = get_global_id(0) * lanes + offset; \
    *(__global scalar##lanes*)(sum + at) = *(__global const scalar##lanes*)(a + at) + *(__global const scalar##lanes*)(b + at); \
  }
DEFINE_ADD(float, 4)
DEFINE_ADD(uchar, 16)

__kernel void touch_image(__read_only image2d_t in, __global int* out) { *out = get_image_width(in); }
