// For read_imageh and write_imageh.
#include "colours.cl"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

half4 clmend_half_colour(float4 colour) { return convert_half4(colour); }

void clmend_write_halves(__global uchar* pixels, uint8 image, int4 at, half4 colour) {
  clmend_write_floats(pixels, image, at, convert_float4(colour));
}
