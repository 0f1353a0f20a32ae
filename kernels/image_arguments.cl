// How images and samplers travel. The user's name for an image denotes its layout, a uint8, and
// clmend_pixels_<name> its buffer; a struct would stay in memory on Mesa. The name of a sampler
// denotes its CLK_ flags. Where the runtime defines CLMEND_NATIVE_<shape> or CLMEND_NATIVE_samplers
// as 1, the driver's form travels too, as clmend_native_<name>, and a format of 0 selects that.

//: CLMEND_WIDTH CLMEND_FORMAT CLMEND_PIXELS
// The layers of a 1D array count as rows, those of a 2D array as slices. Pitches are in pixels.
#define CLMEND_WIDTH(image) (int)(image).s0
#define CLMEND_HEIGHT(image) (int)(image).s1
#define CLMEND_DEPTH(image) (int)(image).s2
#define CLMEND_ROW_PITCH(image) (image).s3
#define CLMEND_SLICE_PITCH(image) (image).s4
#define CLMEND_FORMAT(image) (image).s5
#define CLMEND_PIXELS(name) CLMEND_JOIN(clmend_pixels_, name)

//: CLMEND_KEEP_SAMPLERS
// For output that leaves some of its images to the driver.
#define CLMEND_NATIVE_samplers 1

//: CLMEND_BY_FORM
#define CLMEND_BY_FORM(name, shape) CLMEND_JOIN(name, CLMEND_NATIVE_##shape)
#ifndef CLMEND_NATIVE_samplers
#define CLMEND_NATIVE_samplers 0
#endif

//: CLMEND_KNOWN
// A variant serves one kernel, and redefines this to give the fields that its launch knows as
// constants. A kernel that another one calls gives -1 for its arguments, which are never known.
#ifndef CLMEND_KNOWN
#define CLMEND_KNOWN(argument, field, value) (value)
#endif

//: CLMEND_READ_ONLY CLMEND_WRITE_ONLY CLMEND_READ_WRITE
#define CLMEND_READ_ONLY __read_only
#define CLMEND_WRITE_ONLY __write_only
#define CLMEND_READ_WRITE __read_write

//: CLMEND_TWIN
#define CLMEND_TWIN(name) CLMEND_JOIN(clmend_native_, name)

//: CLMEND_IMAGE_ARG CLMEND_IMAGE_TAIL CLMEND_BIND_IMAGE
// A kernel's image: the argument in its place, the hidden ones at the end, and its unpacking.
#define CLMEND_IMAGE_ARG(shape, access, name)                                                      \
  CLMEND_BY_FORM(CLMEND_IMAGE_ARG_, shape)(shape, access, name)
#define CLMEND_IMAGE_ARG_0(shape, access, name) __global uchar* clmend_pixels_##name
#define CLMEND_IMAGE_ARG_1(shape, access, name) access image##shape##_t clmend_native_##name
#define CLMEND_IMAGE_TAIL(shape, name) CLMEND_BY_FORM(CLMEND_IMAGE_TAIL_, shape)(name)
#define CLMEND_IMAGE_TAIL_0(name) , uint8 clmend_layout_##name
#define CLMEND_IMAGE_TAIL_1(name) , uint8 clmend_layout_##name, __global uchar *clmend_pixels_##name
#define CLMEND_BIND_IMAGE(argument, name)                                                          \
  const uint8 name = CLMEND_UNPACK(argument, CLMEND_JOIN(clmend_layout_, name))
#define CLMEND_UNPACK(argument, layout)                                                            \
  (uint8)(CLMEND_KNOWN(argument, 0, layout.s0), CLMEND_KNOWN(argument, 1, layout.s1),              \
          CLMEND_KNOWN(argument, 2, layout.s2), CLMEND_KNOWN(argument, 3, layout.s3),              \
          CLMEND_KNOWN(argument, 4, layout.s4), CLMEND_KNOWN(argument, 5, layout.s5), 0u, 0u)

//: CLMEND_IMAGE CLMEND_PASS
// A helper's image, and an image in a call of a helper.
#define CLMEND_IMAGE(shape, access, name) CLMEND_BY_FORM(CLMEND_IMAGE_, shape)(shape, access, name)
#define CLMEND_IMAGE_0(shape, access, name) uint8 name, __global uchar *clmend_pixels_##name
#define CLMEND_IMAGE_1(shape, access, name)                                                        \
  uint8 name, __global uchar *clmend_pixels_##name, access image##shape##_t clmend_native_##name
#define CLMEND_PASS(shape, image) CLMEND_BY_FORM(CLMEND_PASS_, shape)(image)
#define CLMEND_PASS_0(image) image, CLMEND_PIXELS(image)
#define CLMEND_PASS_1(image) image, CLMEND_PIXELS(image), CLMEND_TWIN(image)

//: CLMEND_FORWARD_IMAGE CLMEND_FORWARD_IMAGE_TAIL
// An image in a call of a kernel.
#define CLMEND_FORWARD_IMAGE(shape, image) CLMEND_BY_FORM(CLMEND_FORWARD_IMAGE_, shape)(image)
#define CLMEND_FORWARD_IMAGE_0(image) CLMEND_PIXELS(image)
#define CLMEND_FORWARD_IMAGE_1(image) CLMEND_TWIN(image)
#define CLMEND_FORWARD_IMAGE_TAIL(shape, image)                                                    \
  CLMEND_BY_FORM(CLMEND_FORWARD_IMAGE_TAIL_, shape)(image)
#define CLMEND_FORWARD_IMAGE_TAIL_0(image) , image
#define CLMEND_FORWARD_IMAGE_TAIL_1(image) , image, CLMEND_PIXELS(image)

//: clmend_either_image
// `condition ? first : second`, spelled so that CLMEND_TWIN works on it.
CLMEND_FUNCTION uint8 clmend_either_image(bool condition, uint8 first, uint8 second) {
  return condition ? first : second;
}
#define clmend_pixels_clmend_either_image(condition, first, second)                                \
  ((condition) ? clmend_pixels_##first : clmend_pixels_##second)
#define clmend_native_clmend_either_image(condition, first, second)                                \
  ((condition) ? clmend_native_##first : clmend_native_##second)

//: CLMEND_SAMPLER_FLAGS CLMEND_SAMPLER_CONSTANT CLMEND_SAMPLER clmend_literal
// A compiler without images may lack the flags.
#ifndef CLK_ADDRESS_CLAMP_TO_EDGE
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_REPEAT 6
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#define CLK_FILTER_NEAREST 0x10
#define CLK_FILTER_LINEAR 0x20
#endif

// The runtime's word for a sampler, as this compiler's flags.
#define CLMEND_SAMPLER_FLAGS(word)                                                                 \
  (((word) & 1 ? CLK_NORMALIZED_COORDS_TRUE : CLK_NORMALIZED_COORDS_FALSE) |                       \
   ((word) & 16 ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST) |                                        \
   (((word) & 14) == 2   ? CLK_ADDRESS_CLAMP_TO_EDGE                                               \
    : ((word) & 14) == 4 ? CLK_ADDRESS_CLAMP                                                       \
    : ((word) & 14) == 6 ? CLK_ADDRESS_REPEAT                                                      \
    : ((word) & 14) == 8 ? CLK_ADDRESS_MIRRORED_REPEAT                                             \
                         : CLK_ADDRESS_NONE))

//: CLMEND_SAMPLER_ARG CLMEND_SAMPLER_TAIL CLMEND_BIND_SAMPLER
#define CLMEND_SAMPLER_ARG(name) CLMEND_BY_FORM(CLMEND_SAMPLER_ARG_, samplers)(name)
#define CLMEND_SAMPLER_ARG_0(name) uint clmend_word_##name
#define CLMEND_SAMPLER_ARG_1(name) sampler_t clmend_native_##name
#define CLMEND_SAMPLER_TAIL(name) CLMEND_BY_FORM(CLMEND_SAMPLER_TAIL_, samplers)(name)
#define CLMEND_SAMPLER_TAIL_0(name)
#define CLMEND_SAMPLER_TAIL_1(name) , uint clmend_word_##name
#define CLMEND_BIND_SAMPLER(argument, name)                                                        \
  const uint name = CLMEND_SAMPLER_FLAGS(CLMEND_KNOWN(argument, 5, CLMEND_JOIN(clmend_word_, name)))

//: CLMEND_SAMPLER CLMEND_PASS_SAMPLER
#define CLMEND_SAMPLER(name) CLMEND_BY_FORM(CLMEND_SAMPLER_, samplers)(name)
#define CLMEND_SAMPLER_0(name) uint name
#define CLMEND_SAMPLER_1(name) uint name, sampler_t clmend_native_##name
#define CLMEND_PASS_SAMPLER(flags) CLMEND_BY_FORM(CLMEND_PASS_SAMPLER_, samplers)(flags)
#define CLMEND_PASS_SAMPLER_0(flags) (uint)(flags)
#define CLMEND_PASS_SAMPLER_1(flags) (uint)(flags), CLMEND_TWIN(flags)

//: CLMEND_SAMPLER_CONSTANT CLMEND_SAMPLER_ALIAS
// These follow the declaration of a sampler, and declare the driver's.
#define CLMEND_SAMPLER_CONSTANT(name) CLMEND_BY_FORM(CLMEND_SAMPLER_TWIN_, samplers)(name, name)
#define CLMEND_SAMPLER_ALIAS(name, other)                                                          \
  CLMEND_BY_FORM(CLMEND_SAMPLER_TWIN_, samplers)(name, CLMEND_TWIN(other))
#define CLMEND_SAMPLER_TWIN_0(name, value)
#define CLMEND_SAMPLER_TWIN_1(name, value) const sampler_t clmend_native_##name = value;

//: CLMEND_FORWARD_SAMPLER CLMEND_FORWARD_SAMPLER_TAIL
#define CLMEND_FORWARD_SAMPLER(flags) CLMEND_BY_FORM(CLMEND_FORWARD_SAMPLER_, samplers)(flags)
#define CLMEND_FORWARD_SAMPLER_0(flags) clmend_sampler_word(flags)
#define CLMEND_FORWARD_SAMPLER_1(flags) CLMEND_TWIN(flags)
#define CLMEND_FORWARD_SAMPLER_TAIL(flags)                                                         \
  CLMEND_BY_FORM(CLMEND_FORWARD_SAMPLER_TAIL_, samplers)(flags)
#define CLMEND_FORWARD_SAMPLER_TAIL_0(flags)
#define CLMEND_FORWARD_SAMPLER_TAIL_1(flags) , clmend_sampler_word(flags)

CLMEND_FUNCTION uint clmend_sampler_word(uint flags) {
  for (uint word = 0; word < 26; ++word)
    if (CLMEND_SAMPLER_FLAGS(word) == flags)
      return word;
  return 0;
}

//: clmend_literal
// A sampler that is written as flags, spelled so that CLMEND_TWIN works on it.
CLMEND_FUNCTION uint clmend_literal(uint flags) { return flags; }
#define clmend_native_clmend_literal(flags) (flags)

//: clmend_either_sampler
CLMEND_FUNCTION uint clmend_either_sampler(bool condition, uint first, uint second) {
  return condition ? first : second;
}
#define clmend_native_clmend_either_sampler(condition, first, second)                              \
  ((condition) ? clmend_native_##first : clmend_native_##second)
