const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void peek(read_only image2d_t in, global float4 *out) {
  *out = read_imagef(in, nearest, (int2)(0, 0));
}
