#include "weights.h"

__constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// Blurs along each row.
__kernel void blur(__read_only image2d_t in, __write_only image2d_t out) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0.0f;
  float total = 0.0f;
  for (int offset = -RADIUS; offset <= RADIUS; ++offset) {
    sum += weight(offset) * read_imagef(in, nearest, at + (int2)(offset, 0));
    total += weight(offset);
  }
  write_imagef(out, at, sum / total);
}
