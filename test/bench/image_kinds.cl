// Ordinary image kernels, of the kinds that darktable, ffmpeg, MNN and FAST have. Each takes two
// inputs, its output and a count.
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t smooth_border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
constant sampler_t unit = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t mirror = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;
constant sampler_t tiles = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

#define KERNEL(name, shape) \
  kernel void name(read_only shape in, read_only image2d_t other, write_only image2d_t out, int count)
#define HERE (int2)(get_global_id(0), get_global_id(1))
#define FRACTION ((convert_float2(HERE) + 0.5f) / (float2)(get_global_size(0), get_global_size(1)))

KERNEL(separable_blur, image2d_t) {
  float4 sum = 0;
  for (int step = -count; step <= count; ++step)
    sum += read_imagef(in, edge, HERE + (int2)(step, 0)) * (float)(count + 1 - abs(step));
  write_imagef(out, HERE, sum / (float)((count + 1) * (count + 1)));
}

KERNEL(sobel, image2d_t) {
#define AT(x, y) read_imagef(in, edge, HERE + (int2)(x, y)).s0
  const float across = AT(1, -1) + 2 * AT(1, 0) + AT(1, 1) - AT(-1, -1) - 2 * AT(-1, 0) - AT(-1, 1);
  const float down = AT(-1, 1) + 2 * AT(0, 1) + AT(1, 1) - AT(-1, -1) - 2 * AT(0, -1) - AT(1, -1);
  write_imagef(out, HERE, (float4)(sqrt(across * across + down * down)));
}

// The blocks of four channels lie side by side, and a coordinate of -1 gives the padding.
KERNEL(convolution, image2d_t) {
  const int width = get_image_width(in) / count;
  const int x = get_global_id(0) % width, block = get_global_id(0) / width, y = get_global_id(1);
  float4 sum = 0;
  for (int from = 0; from < count; ++from)
    for (int tap = 0; tap < 9; ++tap) {
      const int column = x + tap % 3 - 1;
      const float4 value = read_imagef(
          in, border, (int2)(column < 0 || column >= width ? -1 : from * width + column, y + tap / 3 - 1));
      const int2 weights = (int2)(from * 4, block * 9 + tap);
      sum += value.x * read_imagef(other, border, weights);
      sum += value.y * read_imagef(other, border, weights + (int2)(1, 0));
      sum += value.z * read_imagef(other, border, weights + (int2)(2, 0));
      sum += value.w * read_imagef(other, border, weights + (int2)(3, 0));
    }
  write_imagef(out, HERE, fmax(sum / (36.0f * count), 0.0f));
}

KERNEL(back_projection, image2d_t) {
  const float2 place = FRACTION - 0.5f;
  const float width = get_image_width(in);
  const float2 turn = (float2)(native_cos(M_PI_F / count), native_sin(M_PI_F / count));
  float2 ray = (float2)(width, 0);
  float sum = 0;
  for (int view = 0; view < count; ++view) {
    sum += read_imagef(in, smooth_border, (float2)(dot(place, ray) + width / 2, view + 0.75f)).x;
    ray = (float2)(ray.x * turn.x - ray.y * turn.y, ray.x * turn.y + ray.y * turn.x);
  }
  write_imagef(out, HERE, (float4)(sum / count));
}

KERNEL(ray_casting, image3d_t) {
  float4 place = (float4)(FRACTION * 0.8f + 0.1f, 0, 0);
  const float4 step = (float4)((FRACTION - 0.5f) * 0.3f, 1, 0) / (float)count;
  float light = 0, clarity = 1;
  for (int depth = 0; depth < count; ++depth, place += step) {
    const float density = read_imagef(in, unit, place).x;
    light += clarity * density * 0.02f;
    clarity *= 1 - density * 0.02f;
  }
  write_imagef(out, HERE, (float4)(light, clarity, light, 1));
}

KERNEL(demosaic, image2d_t) {
#define RAW(x, y) (float)read_imageui(in, edge, HERE + (int2)(x, y)).s0
  const float own = RAW(0, 0), rows = RAW(-1, 0) + RAW(1, 0), columns = RAW(0, -1) + RAW(0, 1);
  const float corners = RAW(-1, -1) + RAW(1, -1) + RAW(-1, 1) + RAW(1, 1);
  const float3 colour = (HERE.x ^ HERE.y) & 1 ? (float3)(rows / 2, own, columns / 2)
                                              : (float3)(own, (rows + columns) / 4, corners / 4);
  write_imagef(out, HERE, (float4)(HERE.y & 1 ? colour.zyx : colour, 255) / 255);
}

KERNEL(lens_correction, image2d_t) {
  const float2 place = FRACTION - 0.5f;
  write_imagef(out, HERE, read_imagef(in, mirror, 0.5f + place * (1 + 0.3f * dot(place, place))));
}

KERNEL(watermark, image2d_t) {
  const float4 mark = read_imagef(other, tiles, FRACTION * (float)count);
  write_imagef(out, HERE, mix(read_imagef(in, HERE), mark, mark.w));
}

KERNEL(steepest_gradient, image3d_t) {
#define VOXEL(x, y, z) read_imagei(in, edge, at + (int4)(x, y, z, 0)).s0
  float4 steepest = 0;
  for (int4 at = (int4)(HERE, 0, 0); at.z < count; ++at.z) {
    const float4 slope = (float4)(VOXEL(1, 0, 0) - VOXEL(-1, 0, 0), VOXEL(0, 1, 0) - VOXEL(0, -1, 0),
                                  VOXEL(0, 0, 1) - VOXEL(0, 0, -1), 0);
    steepest = dot(slope, slope) > dot(steepest, steepest) ? slope : steepest;
  }
  write_imagef(out, HERE, steepest / 32);
}

// A row of pixels along the diagonal of a result.
kernel void sample(read_only image2d_t image, global float *samples) {
  const int at = get_global_id(0), count = get_global_size(0);
  samples[at] = read_imagef(image, get_image_dim(image) * at / count).x;
}
