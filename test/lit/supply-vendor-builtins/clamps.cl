// amd_pack clamps each lane.
// RUN: %{through rusticl} %s

// global: 1
// expect: 255 0 7 255
__kernel void test(__global int *out, __global const int *in) {
  const uint packed = amd_pack((float4)(in[200] * 1e20f, -in[5], in[7], in[128] * 2));
  for (int lane = 0; lane < 4; ++lane)
    out[lane] = packed >> 8 * lane & 255;
}
