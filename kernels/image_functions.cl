// The image functions of OpenCL C, each with the image's shape as an extra first argument.

//: CLMEND_DEFINE_SHAPE
// Widens a shape's coordinates to three.
#define CLMEND_DEFINE_SHAPE(shape, ints, floats, x, y, z)                                          \
  CLMEND_OVERLOAD int4 clmend_at_##shape(ints at) { return (int4)(x, y, z, 0); }                   \
  CLMEND_OVERLOAD float4 clmend_at_##shape(floats at) { return (float4)(x, y, z, 0); }

//: clmend_at_1d
#ifndef CLMEND_NATIVE_1d
#define CLMEND_NATIVE_1d 0
#endif
#define CLMEND_AXES_1d 1
CLMEND_DEFINE_SHAPE(1d, int, float, at, 0, 0)
#define CLMEND_RESULT_1d(colour) colour

//: clmend_at_1d_buffer
#ifndef CLMEND_NATIVE_1d_buffer
#define CLMEND_NATIVE_1d_buffer 0
#endif
#define CLMEND_AXES_1d_buffer 1
CLMEND_DEFINE_SHAPE(1d_buffer, int, float, at, 0, 0)
#define CLMEND_RESULT_1d_buffer(colour) colour

//: clmend_at_1d_array
#ifndef CLMEND_NATIVE_1d_array
#define CLMEND_NATIVE_1d_array 0
#endif
#define CLMEND_AXES_1d_array 1
CLMEND_DEFINE_SHAPE(1d_array, int2, float2, at.x, at.y, 0)
#define CLMEND_RESULT_1d_array(colour) colour
#define CLMEND_LAYERS_1d_array(image) clmend_size(image).y

//: clmend_at_2d
#ifndef CLMEND_NATIVE_2d
#define CLMEND_NATIVE_2d 0
#endif
#define CLMEND_AXES_2d 2
CLMEND_DEFINE_SHAPE(2d, int2, float2, at.x, at.y, 0)
#define CLMEND_RESULT_2d(colour) colour
#define CLMEND_DIM_2d(image) clmend_size(image).xy

//: clmend_at_2d_array
#ifndef CLMEND_NATIVE_2d_array
#define CLMEND_NATIVE_2d_array 0
#endif
#define CLMEND_AXES_2d_array 2
CLMEND_DEFINE_SHAPE(2d_array, int4, float4, at.x, at.y, at.z)
#define CLMEND_RESULT_2d_array(colour) colour
#define CLMEND_LAYERS_2d_array(image) clmend_size(image).z
#define CLMEND_DIM_2d_array(image) clmend_size(image).xy

//: clmend_at_3d
#ifndef CLMEND_NATIVE_3d
#define CLMEND_NATIVE_3d 0
#endif
#if CLMEND_NATIVE_3d && defined(cl_khr_3d_image_writes)
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#define CLMEND_AXES_3d 3
CLMEND_DEFINE_SHAPE(3d, int4, float4, at.x, at.y, at.z)
#define CLMEND_RESULT_3d(colour) colour
#define CLMEND_DIM_3d(image) clmend_size(image)

//: clmend_at_2d_depth
#ifndef CLMEND_NATIVE_2d_depth
#define CLMEND_NATIVE_2d_depth 0
#endif
#define CLMEND_AXES_2d_depth 2
CLMEND_DEFINE_SHAPE(2d_depth, int2, float2, at.x, at.y, 0)
#define CLMEND_RESULT_2d_depth(colour) colour.x
#define CLMEND_DIM_2d_depth(image) clmend_size(image).xy

//: clmend_at_2d_array_depth
#ifndef CLMEND_NATIVE_2d_array_depth
#define CLMEND_NATIVE_2d_array_depth 0
#endif
#define CLMEND_AXES_2d_array_depth 2
CLMEND_DEFINE_SHAPE(2d_array_depth, int4, float4, at.x, at.y, at.z)
#define CLMEND_RESULT_2d_array_depth(colour) colour.x
#define CLMEND_LAYERS_2d_array_depth(image) clmend_size(image).z
#define CLMEND_DIM_2d_array_depth(image) clmend_size(image).xy

//: CLMEND_EITHER
#define CLMEND_EITHER(shape, image, emulated, native)                                              \
  CLMEND_BY_FORM(CLMEND_EITHER_, shape)(image, emulated, native)
#define CLMEND_EITHER_0(image, emulated, native) (emulated)
#define CLMEND_EITHER_1(image, emulated, native) (CLMEND_FORMAT(image) != 0 ? (emulated) : (native))

//: CLMEND_READ CLMEND_FETCH
#define CLMEND_EMULATED_READ(reader, shape, image, sampler, at)                                    \
  CLMEND_RESULT_##shape(                                                                           \
      reader(CLMEND_PIXELS(image), image, sampler, CLMEND_AXES_##shape, clmend_at_##shape(at)))
#define CLMEND_READ(reader, builtin, shape, image, sampler, at)                                    \
  CLMEND_EITHER(shape, image, CLMEND_EMULATED_READ(reader, shape, image, sampler, at),             \
                builtin(CLMEND_TWIN(image), CLMEND_TWIN(sampler), at))
#define CLMEND_FETCH(reader, builtin, shape, image, at)                                            \
  CLMEND_EITHER(shape, image,                                                                      \
                CLMEND_EMULATED_READ(reader, shape, image, CLMEND_SAMPLER_FLAGS(0), at),           \
                builtin(CLMEND_TWIN(image), at))

//: CLMEND_WRITE
#define CLMEND_WRITE(writer, builtin, shape, image, at, colour)                                    \
  CLMEND_EITHER(shape, image, writer(CLMEND_PIXELS(image), image, clmend_at_##shape(at), colour),  \
                builtin(CLMEND_TWIN(image), at, colour))

//: clmend_read_imagef clmend_fetch_imagef clmend_colourf
// The filter is chosen here, where a constant sampler is still a constant to the front end.
#define clmend_colourf(pixels, image, sampler, axes, at)                                           \
  clmend_as_floats(image,                                                                          \
                   ((sampler) & (CLK_FILTER_NEAREST | CLK_FILTER_LINEAR)) == CLK_FILTER_LINEAR     \
                       ? CLMEND_JOIN(clmend_filter_, axes)(pixels, image, sampler, at)             \
                       : clmend_tap(pixels, image, sampler, axes, at))
CLMEND_FUNCTION float4 clmend_as_floats(uint8 image, float4 channels) {
  return as_float4(clmend_to_colour(CLMEND_FORMAT(image), as_uint4(channels), 0x3F800000u));
}
#define clmend_read_imagef(shape, image, sampler, at)                                              \
  CLMEND_READ(clmend_colourf, read_imagef, shape, image, sampler, at)
#define clmend_fetch_imagef(shape, image, at)                                                      \
  CLMEND_FETCH(clmend_colourf, read_imagef, shape, image, at)

//: clmend_read_imagei clmend_fetch_imagei
#define clmend_colouri(pixels, image, sampler, axes, at)                                           \
  clmend_as_ints(image, clmend_texel(pixels, image, sampler, axes, at))
CLMEND_FUNCTION int4 clmend_as_ints(uint8 image, uint4 bits) {
  return as_int4(clmend_to_colour(CLMEND_FORMAT(image),
                                  as_uint4(clmend_signed(CLMEND_FORMAT(image), bits)), 1u));
}
#define clmend_read_imagei(shape, image, sampler, at)                                              \
  CLMEND_READ(clmend_colouri, read_imagei, shape, image, sampler, at)
#define clmend_fetch_imagei(shape, image, at)                                                      \
  CLMEND_FETCH(clmend_colouri, read_imagei, shape, image, at)

//: clmend_read_imageui clmend_fetch_imageui
#define clmend_colourui(pixels, image, sampler, axes, at)                                          \
  clmend_to_colour(CLMEND_FORMAT(image), clmend_texel(pixels, image, sampler, axes, at), 1u)
#define clmend_read_imageui(shape, image, sampler, at)                                             \
  CLMEND_READ(clmend_colourui, read_imageui, shape, image, sampler, at)
#define clmend_fetch_imageui(shape, image, at)                                                     \
  CLMEND_FETCH(clmend_colourui, read_imageui, shape, image, at)

//: clmend_read_imageh clmend_fetch_imageh
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define clmend_colourh(pixels, image, sampler, axes, at)                                           \
  convert_half4(clmend_colourf(pixels, image, sampler, axes, at))
#define clmend_read_imageh(shape, image, sampler, at)                                              \
  CLMEND_READ(clmend_colourh, read_imageh, shape, image, sampler, at)
#define clmend_fetch_imageh(shape, image, at)                                                      \
  CLMEND_FETCH(clmend_colourh, read_imageh, shape, image, at)

//: clmend_write_imagef clmend_paintf
CLMEND_FUNCTION void clmend_paintf(__global uchar* pixels, uint8 image, int4 at, float4 colour) {
  clmend_put(pixels, image, at,
             clmend_encode(CLMEND_FORMAT(image),
                           as_float4(clmend_to_channels(CLMEND_FORMAT(image), as_uint4(colour)))));
}
#define clmend_write_imagef(shape, image, at, colour)                                              \
  CLMEND_WRITE(clmend_paintf, write_imagef, shape, image, at, colour)

//: clmend_write_imagei
CLMEND_FUNCTION void clmend_painti(__global uchar* pixels, uint8 image, int4 at, int4 colour) {
  const int most = CLMEND_IS(CLMEND_FORMAT(image), CLMEND_ONE_BYTE)    ? 127
                   : CLMEND_IS(CLMEND_FORMAT(image), CLMEND_TWO_BYTES) ? 32767
                                                                       : INT_MAX;
  clmend_put(pixels, image, at,
             clmend_to_channels(CLMEND_FORMAT(image),
                                as_uint4(min(max(colour, (int4)(-most - 1)), (int4)(most)))));
}
#define clmend_write_imagei(shape, image, at, colour)                                              \
  CLMEND_WRITE(clmend_painti, write_imagei, shape, image, at, colour)

//: clmend_write_imageui
CLMEND_FUNCTION void clmend_paintui(__global uchar* pixels, uint8 image, int4 at, uint4 colour) {
  const uint most = CLMEND_IS(CLMEND_FORMAT(image), CLMEND_ONE_BYTE)    ? 255
                    : CLMEND_IS(CLMEND_FORMAT(image), CLMEND_TWO_BYTES) ? 65535
                                                                        : UINT_MAX;
  clmend_put(pixels, image, at,
             clmend_to_channels(CLMEND_FORMAT(image), min(colour, (uint4)(most))));
}
#define clmend_write_imageui(shape, image, at, colour)                                             \
  CLMEND_WRITE(clmend_paintui, write_imageui, shape, image, at, colour)

//: clmend_write_imageh
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
CLMEND_FUNCTION void clmend_painth(__global uchar* pixels, uint8 image, int4 at, half4 colour) {
  clmend_paintf(pixels, image, at, convert_float4(colour));
}
#define clmend_write_imageh(shape, image, at, colour)                                              \
  CLMEND_WRITE(clmend_painth, write_imageh, shape, image, at, colour)

//: clmend_get_image_width clmend_get_image_height clmend_get_image_depth clmend_get_image_dim
//: clmend_get_image_array_size clmend_get_image_channel_data_type clmend_get_image_channel_order
CLMEND_FUNCTION int4 clmend_size(uint8 image) {
  return (int4)(CLMEND_WIDTH(image), CLMEND_HEIGHT(image), CLMEND_DEPTH(image), 0);
}
#define CLMEND_QUERY(builtin, shape, image, answer)                                                \
  CLMEND_EITHER(shape, image, answer, builtin(CLMEND_TWIN(image)))
#define clmend_get_image_width(shape, image)                                                       \
  CLMEND_QUERY(get_image_width, shape, image, clmend_size(image).x)
#define clmend_get_image_height(shape, image)                                                      \
  CLMEND_QUERY(get_image_height, shape, image, clmend_size(image).y)
#define clmend_get_image_depth(shape, image)                                                       \
  CLMEND_QUERY(get_image_depth, shape, image, clmend_size(image).z)
#define clmend_get_image_dim(shape, image)                                                         \
  CLMEND_QUERY(get_image_dim, shape, image, CLMEND_DIM_##shape(image))
#define clmend_get_image_array_size(shape, image)                                                  \
  CLMEND_QUERY(get_image_array_size, shape, image, (size_t)CLMEND_LAYERS_##shape(image))
#define clmend_get_image_channel_data_type(shape, image)                                           \
  CLMEND_QUERY(get_image_channel_data_type, shape, image,                                          \
               (int)(0x10D0 + (CLMEND_FORMAT(image) & 31)))
#define clmend_get_image_channel_order(shape, image)                                               \
  CLMEND_QUERY(get_image_channel_order, shape, image,                                              \
               (int)(0x10B0 + (CLMEND_FORMAT(image) >> 5 & 31)))
