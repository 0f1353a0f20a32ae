// For openclsrc and program_opencl, which run the user's own kernels.
kernel void ramp(write_only image2d_t out, uint frame) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, at, (float4)(convert_float2(at) / 160, frame / 8.0f, 1));
}

kernel void zoom(write_only image2d_t out, uint frame, read_only image2d_t in) {
  const sampler_t sampler = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, at, read_imagef(in, sampler, convert_float2(at) / (1.25f + frame)));
}
