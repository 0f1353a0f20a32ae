// Level-set segmentation of a volume. The level set is negative inside the region. Its front grows
// through voxels whose intensity is near a target, shrinks elsewhere, and is smoothed by curvature.

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

__constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// Keeps the curvature finite, and insensitive to rounding, where the level set is flat.
#define FLAT_GRADIENT 0.01f

#define VOXEL ((int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0))
#define LEVEL(dx, dy, dz) read_imagef(levels, nearest, voxel + (int4)(dx, dy, dz, 0)).x
#define STORE(image, value) write_imagef(image, voxel, (float4)(value))

// Mean curvature times the gradient's length, by central differences.
float curvatureFlow(__read_only image3d_t levels, int4 voxel, float3 behind, float3 ahead) {
  float3 first = 0.5f * (ahead + behind);
  float3 second = ahead - behind;
  float xy = 0.25f * (LEVEL(1, 1, 0) - LEVEL(1, -1, 0) - LEVEL(-1, 1, 0) + LEVEL(-1, -1, 0));
  float xz = 0.25f * (LEVEL(1, 0, 1) - LEVEL(1, 0, -1) - LEVEL(-1, 0, 1) + LEVEL(-1, 0, -1));
  float yz = 0.25f * (LEVEL(0, 1, 1) - LEVEL(0, 1, -1) - LEVEL(0, -1, 1) + LEVEL(0, -1, -1));
  float3 square = first * first;
  float straight = dot(second, square.yxx + square.zzy);
  float mixed = first.x * first.y * xy + first.x * first.z * xz + first.y * first.z * yz;
  return (straight - 2.0f * mixed) / (dot(first, first) + FLAT_GRADIENT);
}

// The gradient's length, from the side that the front comes from.
float upwindSlope(float speed, float3 behind, float3 ahead) {
  float3 slope = speed > 0.0f ? fmax(behind, -ahead) : fmax(-behind, ahead);
  slope = fmax(slope, (float3)(0.0f));
  return sqrt(dot(slope, slope));
}

// Starts the region as a ball in the middle of the volume.
__kernel void seed(__write_only image3d_t levels, float radius, float band) {
  int4 voxel = VOXEL;
  float3 offset = convert_float3(voxel.xyz) - 0.5f * convert_float3(get_image_dim(levels).xyz);
  STORE(levels, clamp(sqrt(dot(offset, offset)) - radius, -band, band));
}

__kernel void evolve(__read_only image3d_t intensities, __read_only image3d_t levels,
                     __write_only image3d_t nextLevels, float target, float tolerance,
                     float smoothing, float timeStep, float band) {
  int4 voxel = VOXEL;
  float level = LEVEL(0, 0, 0);
  float3 behind = level - (float3)(LEVEL(-1, 0, 0), LEVEL(0, -1, 0), LEVEL(0, 0, -1));
  float3 ahead = (float3)(LEVEL(1, 0, 0), LEVEL(0, 1, 0), LEVEL(0, 0, 1)) - level;

  float intensity = read_imagef(intensities, nearest, voxel).x;
  float speed = fmax(1.0f - fabs(intensity - target) / tolerance, -1.0f);
  float change = smoothing * curvatureFlow(levels, voxel, behind, ahead) -
                 speed * upwindSlope(speed, behind, ahead);
  STORE(nextLevels, clamp(level + timeStep * change, -band, band));
}
