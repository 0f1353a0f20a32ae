static float4 fetch(read_only image2d_t image, sampler_t sampler, float4 at) {
  return read_imagef(image, sampler, at.xy);
}

// Plain arguments follow the images, and each image has a weight of its own.
kernel void blend(read_only image2d_t first, sampler_t sampler, read_only image3d_t solid,
                  read_only image2d_t second, write_only image2d_t target,
                  global const float4 *places, float weight) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float4 at = places[pixel.y * get_image_width(target) + pixel.x];
  write_imagef(target, pixel,
               fetch(first, sampler, at) + 2 * read_imagef(solid, sampler, at) +
                   weight * fetch(second, sampler, at) + BIAS);
}

// Reads the pixel at (1, 1) with the function that `suffix` names: 0 is f, 1 is i and 2 is ui.
kernel void peek(read_only image2d_t image, int suffix, global uint4 *bits) {
  const sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  if (suffix == 0)
    *bits = as_uint4(read_imagef(image, nearest, (int2)(1, 1)));
  else if (suffix == 1)
    *bits = as_uint4(read_imagei(image, nearest, (int2)(1, 1)));
  else
    *bits = read_imageui(image, nearest, (int2)(1, 1));
}
