/* clmend-manifest {"format":1,"images":["read_only 2d"],"driver_images":false,"state":false,"kernels":{"width":{"arity":2,"lowered":[[0,"image","image2d_t","read_only 2d"]]}}} */
#ifndef CLMEND_HAS_CLMEND_FUNCTION
#define CLMEND_HAS_CLMEND_FUNCTION
#if defined(__OPENCL_C_VERSION__) && __OPENCL_C_VERSION__ >= 120
#define CLMEND_FUNCTION static __attribute__((__always_inline__))
#else
#define CLMEND_FUNCTION __attribute__((__always_inline__))
#endif
#define CLMEND_OVERLOAD CLMEND_FUNCTION __attribute__((__overloadable__))
#endif
#ifndef CLMEND_HAS_CLMEND_JOIN
#define CLMEND_HAS_CLMEND_JOIN
#define CLMEND_PASTE(first, second) first##second
#define CLMEND_JOIN(first, second) CLMEND_PASTE(first, second)
#endif
#ifndef CLMEND_HAS_CLMEND_WIDTH
#define CLMEND_HAS_CLMEND_WIDTH
#define CLMEND_WIDTH(image_) (int)(image_).s0
#define CLMEND_HEIGHT(image_) (int)(image_).s1
#define CLMEND_DEPTH(image_) (int)(image_).s2
#define CLMEND_ROW_PITCH(image_) (image_).s3
#define CLMEND_SLICE_PITCH(image_) (image_).s4
#define CLMEND_FORMAT(image_) (image_).s5
#define CLMEND_PIXELS(name_) CLMEND_JOIN(clmend_pixels_, name_)
#endif
#ifndef CLMEND_HAS_CLMEND_BY_FORM
#define CLMEND_HAS_CLMEND_BY_FORM
#define CLMEND_BY_FORM(name_, shape) CLMEND_JOIN(name_, CLMEND_NATIVE_##shape)
#ifndef CLMEND_NATIVE_samplers
#define CLMEND_NATIVE_samplers 0
#endif
#endif
#ifndef CLMEND_HAS_CLMEND_KNOWN
#define CLMEND_HAS_CLMEND_KNOWN
#ifndef CLMEND_KNOWN
#define CLMEND_KNOWN(argument, field, value) (value)
#endif
#endif
#ifndef CLMEND_HAS_CLMEND_READ_ONLY
#define CLMEND_HAS_CLMEND_READ_ONLY
#define CLMEND_READ_ONLY __read_only
#define CLMEND_WRITE_ONLY __write_only
#define CLMEND_READ_WRITE __read_write
#endif
#ifndef CLMEND_HAS_CLMEND_TWIN
#define CLMEND_HAS_CLMEND_TWIN
#define CLMEND_TWIN(name_) CLMEND_JOIN(clmend_native_, name_)
#endif
#ifndef CLMEND_HAS_CLMEND_IMAGE_ARG
#define CLMEND_HAS_CLMEND_IMAGE_ARG
#define CLMEND_IMAGE_ARG(shape, access, name_) \
  CLMEND_BY_FORM(CLMEND_IMAGE_ARG_, shape)(shape, access, name_)
#define CLMEND_IMAGE_ARG_0(shape, access, name_) __global uchar* clmend_pixels_##name_
#define CLMEND_IMAGE_ARG_1(shape, access, name_) access image##shape##_t clmend_native_##name_
#define CLMEND_IMAGE_TAIL(shape, name_) CLMEND_BY_FORM(CLMEND_IMAGE_TAIL_, shape)(name_)
#define CLMEND_IMAGE_TAIL_0(name_) , uint8 clmend_layout_##name_
#define CLMEND_IMAGE_TAIL_1(name_) , uint8 clmend_layout_##name_, __global uchar *clmend_pixels_##name_
#define CLMEND_BIND_IMAGE(argument, name_) \
  const uint8 name_ = CLMEND_UNPACK(argument, CLMEND_JOIN(clmend_layout_, name_))
#define CLMEND_UNPACK(argument, layout) \
  (uint8)(CLMEND_KNOWN(argument, 0, layout.s0), CLMEND_KNOWN(argument, 1, layout.s1), \
          CLMEND_KNOWN(argument, 2, layout.s2), CLMEND_KNOWN(argument, 3, layout.s3), \
          CLMEND_KNOWN(argument, 4, layout.s4), CLMEND_KNOWN(argument, 5, layout.s5), 0u, 0u)
#endif
#ifndef CLMEND_HAS_CLMEND_DEFINE_SHAPE
#define CLMEND_HAS_CLMEND_DEFINE_SHAPE
#define CLMEND_DEFINE_SHAPE(shape, ints, floats, x, y, z) \
  CLMEND_OVERLOAD int4 clmend_at_##shape(ints at_) { return (int4)(x, y, z, 0); } \
  CLMEND_OVERLOAD float4 clmend_at_##shape(floats at_) { return (float4)(x, y, z, 0); }
#endif
#ifndef CLMEND_HAS_clmend_at_2d
#define CLMEND_HAS_clmend_at_2d
#ifndef CLMEND_NATIVE_2d
#define CLMEND_NATIVE_2d 0
#endif
#define CLMEND_AXES_2d 2
CLMEND_DEFINE_SHAPE(2d, int2, float2, at_.x, at_.y, 0)
#define CLMEND_RESULT_2d(colour) colour
#define CLMEND_DIM_2d(image_) clmend_size(image_).xy
#endif
#ifndef CLMEND_HAS_CLMEND_EITHER
#define CLMEND_HAS_CLMEND_EITHER
#define CLMEND_EITHER(shape, image_, emulated, native) \
  CLMEND_BY_FORM(CLMEND_EITHER_, shape)(image_, emulated, native)
#define CLMEND_EITHER_0(image_, emulated, native) (emulated)
#define CLMEND_EITHER_1(image_, emulated, native) (CLMEND_FORMAT(image_) != 0 ? (emulated) : (native))
#endif
#ifndef CLMEND_HAS_clmend_get_image_width
#define CLMEND_HAS_clmend_get_image_width
CLMEND_FUNCTION int4 clmend_size(uint8 image_) {
  return (int4)(CLMEND_WIDTH(image_), CLMEND_HEIGHT(image_), CLMEND_DEPTH(image_), 0);
}
#define CLMEND_QUERY(builtin, shape, image_, answer) \
  CLMEND_EITHER(shape, image_, answer, builtin(CLMEND_TWIN(image_)))
#define clmend_get_image_width(shape, image_) \
  CLMEND_QUERY(get_image_width, shape, image_, clmend_size(image_).x)
#define clmend_get_image_height(shape, image_) \
  CLMEND_QUERY(get_image_height, shape, image_, clmend_size(image_).y)
#define clmend_get_image_depth(shape, image_) \
  CLMEND_QUERY(get_image_depth, shape, image_, clmend_size(image_).z)
#define clmend_get_image_dim(shape, image_) \
  CLMEND_QUERY(get_image_dim, shape, image_, CLMEND_DIM_##shape(image_))
#define clmend_get_image_array_size(shape, image_) \
  CLMEND_QUERY(get_image_array_size, shape, image_, (size_t)CLMEND_LAYERS_##shape(image_))
#define clmend_get_image_channel_data_type(shape, image_) \
  CLMEND_QUERY(get_image_channel_data_type, shape, image_, \
               (int)(0x10D0 + (CLMEND_FORMAT(image_) & 31)))
#define clmend_get_image_channel_order(shape, image_) \
  CLMEND_QUERY(get_image_channel_order, shape, image_, \
               (int)(0x10B0 + (CLMEND_FORMAT(image_) >> 5 & 31)))
#endif
#line 1
#ifndef EXTRA
#define EXTRA 0
#endif
__kernel void width(CLMEND_IMAGE_ARG(2d, CLMEND_READ_ONLY, image), __global int* out CLMEND_IMAGE_TAIL(2d, image)) { CLMEND_BIND_IMAGE(0, image);
  *out = BASE + EXTRA + clmend_get_image_width(2d, image);
}
