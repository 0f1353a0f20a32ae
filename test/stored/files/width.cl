#ifndef EXTRA
#define EXTRA 0
#endif
__kernel void width(__read_only image2d_t image, __global __write_only int* out) {
  *out = BASE + EXTRA + get_image_width(image);
}
