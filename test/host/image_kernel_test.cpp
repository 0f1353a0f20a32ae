// The ways in which a kernel can spell, pass and query images and samplers.
#include "support/fixture.hpp"

namespace host {
namespace {

using Floats = std::vector<float>;
using Ints = std::vector<cl_int>;

struct ImageKernel : Fixture {
  /// Four pixels along each axis, where red is `scale` times (1 + x + 4y + 16z).
  MemoryHandle createRamp(cl_mem_object_type type, float scale = 1) const {
    Floats pixels(4 * 64);
    for (std::size_t i = 0; i < 64; ++i)
      pixels[4 * i] = scale * (1 + i);
    return createImage(rgbaFloat, type, {4, 4, 4}, pixels);
  }

  /// Runs `test(out, arguments...)` once and returns the first values of `out`.
  template <class Value = float, class... Arguments>
  std::vector<Value> results(const std::string& source, std::size_t count,
                             const Arguments&... arguments) const {
    const auto out = createBuffer(std::vector<Value>(count));
    run(buildSource(source), "test", {1, 1, 1}, out, arguments...);
    return readBuffer<Value>(out);
  }

  MemoryHandle ramp = createRamp(CL_MEM_OBJECT_IMAGE2D);
};

TEST_F(ImageKernel, RoundTripsThroughCopyKernel) {
  expectCopies(createKernel(buildSource(copyKernelSource), "copy"));
}

TEST_F(ImageKernel, DefinesImageSupport) {
  EXPECT_TRUE(queryValue<cl_bool>(clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT));
  EXPECT_EQ(results<cl_int>(R"(
    __kernel void test(__global int* out) {
    #ifdef __IMAGE_SUPPORT__
      out[0] = __IMAGE_SUPPORT__;
    #endif
    })",
                            1),
            Ints{1});
}

TEST_F(ImageKernel, Queries2DAnd3D) {
  const auto flat =
      createImage({CL_RGBA, CL_UNORM_INT8}, describeImage(CL_MEM_OBJECT_IMAGE2D, {7, 5, 1}));
  const auto solid = createImage(rgbaFloat, describeImage(CL_MEM_OBJECT_IMAGE3D, {6, 4, 3}));
  EXPECT_EQ(results<cl_int>(R"(
    __kernel void test(__global int* out, __write_only image2d_t flat, image3d_t solid) {
      *out++ = get_image_width(flat);
      *out++ = get_image_height(flat);
      *out++ = get_image_dim(flat).x;
      *out++ = get_image_dim(flat).y;
      *out++ = get_image_width(solid);
      *out++ = get_image_height(solid);
      *out++ = get_image_depth(solid);
      int4 size = get_image_dim(solid);
      *out++ = size.x;
      *out++ = size.y;
      *out++ = size.z;
      *out++ = size.w;
    })",
                            11, flat, solid),
            (Ints{7, 5, 7, 5, 6, 4, 3, 6, 4, 3, 0}));
}

TEST_F(ImageKernel, Queries1DAndArrays) {
  const auto storage = createBuffer(Bytes(4 * 11));
  cl_image_desc overBuffer = describeImage(CL_MEM_OBJECT_IMAGE1D_BUFFER, {11, 1, 1});
  overBuffer.buffer = storage;
  const auto view = createImage(rgbaUint8, overBuffer);
  const auto line = createImage(rgbaUint8, describeImage(CL_MEM_OBJECT_IMAGE1D, {9, 1, 1}));
  const auto lines = createImage(rgbaUint8, describeImage(CL_MEM_OBJECT_IMAGE1D_ARRAY, {8, 2, 1}));
  const auto planes = createImage(rgbaUint8, describeImage(CL_MEM_OBJECT_IMAGE2D_ARRAY, {7, 5, 3}));
  EXPECT_EQ(results<cl_int>(R"(
    __kernel void test(__global int* out, image1d_buffer_t view, image1d_t line,
                       image1d_array_t lines, image2d_array_t planes) {
      *out++ = get_image_width(view);
      *out++ = get_image_width(line);
      *out++ = get_image_width(lines);
      *out++ = get_image_array_size(lines);
      *out++ = get_image_width(planes);
      *out++ = get_image_height(planes);
      *out++ = get_image_array_size(planes);
      *out++ = get_image_dim(planes).x;
      *out++ = get_image_dim(planes).y;
    })",
                            9, view, line, lines, planes),
            (Ints{11, 9, 8, 2, 7, 5, 3, 7, 5}));
}

TEST_F(ImageKernel, QueriesFormat) {
  const auto bytes =
      createImage({CL_BGRA, CL_UNORM_INT8}, describeImage(CL_MEM_OBJECT_IMAGE2D, {2, 2, 1}));
  EXPECT_EQ(results<cl_int>(R"(
    __kernel void test(__global int* out, image2d_t floats, image2d_t bytes) {
      *out++ = get_image_channel_order(floats) == CLK_RGBA;
      *out++ = get_image_channel_data_type(floats) == CLK_FLOAT;
      *out++ = get_image_channel_order(bytes) == CLK_BGRA;
      *out++ = get_image_channel_data_type(bytes) == CLK_UNORM_INT8;
    })",
                            4, ramp, bytes),
            (Ints{1, 1, 1, 1}));
}

TEST_F(ImageKernel, SamplersAtProgramScope) {
  EXPECT_EQ(results(R"(
    __constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    const sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    __kernel void test(__global float* out, __read_only image2d_t image) {
      out[0] = read_imagef(image, edge, (int2)(9, 1)).x;
      out[1] = read_imagef(image, border, (int2)(9, 1)).x;
      out[2] = read_imagef(image, border, (int2)(2, 1)).x;
    })",
                    3, ramp),
            (Floats{8, 0, 7}));
}

TEST_F(ImageKernel, SamplersAtFunctionScope) {
  EXPECT_EQ(results(R"(
    __kernel void test(__global float* out, __read_only image2d_t image) {
      const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
      sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
      out[0] = read_imagef(image, repeat, (float2)(1.375f, -0.125f)).x;
      out[1] = read_imagef(image, linear, (float2)(1.0f, 1.0f)).x;
    })",
                    2, ramp),
            (Floats{14, 3.5}));
}

TEST_F(ImageKernel, SamplerAsLiteral) {
  EXPECT_EQ(results(R"(
    __kernel void test(__global float* out, __read_only image2d_t image) {
      out[0] = read_imagef(image, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, (int2)(-3, 2)).x;
    })",
                    1, ramp),
            Floats{9});
}

TEST_F(ImageKernel, SamplerArgumentChangesBetweenLaunches) {
  const auto kernel = createKernel(buildSource(R"(
    __kernel void test(__global float* out, sampler_t sampler, __read_only image2d_t image) {
      out[0] = read_imagef(image, sampler, (float2)(1.125f, 0.125f)).x;
    })"),
                                   "test");
  const auto out = createBuffer(Floats(1));
  const std::pair<cl_addressing_mode, float> cases[] = {{CL_ADDRESS_CLAMP_TO_EDGE, 4},
                                                        {CL_ADDRESS_CLAMP, 0},
                                                        {CL_ADDRESS_REPEAT, 1},
                                                        {CL_ADDRESS_CLAMP_TO_EDGE, 4}};
  for (const auto& [addressing, expected] : cases) {
    const auto sampler = createSampler(true, addressing, CL_FILTER_NEAREST);
    setArguments(kernel, out, sampler, ramp);
    launch(kernel, {1, 1, 1});
    EXPECT_EQ(readBuffer<float>(out), Floats{expected});
  }
}

TEST_F(ImageKernel, PassesThroughHelpersAndTypedefs) {
  const auto sampler = createSampler(false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  EXPECT_EQ(results(R"(
    typedef __read_only image2d_t Picture;
    typedef sampler_t Lens;
    __constant Lens edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    float redAt(Picture, Lens, int);
    float beyondEnd(Lens lens, Picture picture) {
      return redAt(picture, lens, get_image_width(picture));
    }
    float redAt(Picture picture, Lens lens, int x) {
      return read_imagef(picture, lens, (int2)(x, 0)).x;
    }
    __kernel void test(__global float* out, image2d_t first, image2d_t second, sampler_t border) {
      out[0] = beyondEnd(edge, first);
      out[1] = beyondEnd(edge, second);
      out[2] = beyondEnd(border, second);
      out[3] = redAt(second, border, (int)redAt(first, edge, 0));
    })",
                    4, ramp, createRamp(CL_MEM_OBJECT_IMAGE2D, 10), sampler),
            (Floats{4, 40, 0, 20}));
}

TEST_F(ImageKernel, KernelParametersThroughTypedefs) {
  const auto sampler = createSampler(false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  EXPECT_EQ(results(R"(
    typedef __read_only image2d_t Picture;
    typedef sampler_t Lens;
    __kernel void test(__global float* out, Picture picture, Lens lens) {
      out[0] = read_imagef(picture, lens, (int2)(9, 0)).x;
    })",
                    1, ramp, sampler),
            Floats{4});
}

TEST_F(ImageKernel, KernelCallsKernel) {
  const auto program = buildSource(copyKernelSource + std::string(R"(
    __kernel void outer(__read_only image2d_t source, __write_only image2d_t target) {
      copy(source, target);
    })"));
  expectCopies(createKernel(program, "outer"));
  expectCopies(createKernel(program, "copy"));
}

TEST_F(ImageKernel, TwoAndThreeDimensionsShareSamplers) {
  const auto sampler = createSampler(false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR);
  EXPECT_EQ(results(R"(
    __constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    float sum(image2d_t flat, image3d_t solid, sampler_t sampler) {
      return read_imagef(flat, sampler, (float2)(1.0f)).x +
             read_imagef(solid, sampler, (float4)(1.0f)).x;
    }
    __kernel void test(__global float* out, image2d_t flat, image3d_t solid, sampler_t linear) {
      out[0] = sum(flat, solid, edge);
      out[1] = sum(flat, solid, linear);
    })",
                    2, ramp, createRamp(CL_MEM_OBJECT_IMAGE3D, 100), sampler),
            (Floats{6 + 2200, 3.5 + 1150}));
}

/// Needs OpenCL C 2.0, or 3.0 with read-write images.
using ReadWriteImages = Fixture;

TEST_F(ReadWriteImages, UpdatesInPlace) {
  const bool version2 =
      queryText(clGetDeviceInfo, device, CL_DEVICE_VERSION).starts_with("OpenCL 2");
  const auto program = buildSource(R"(
    void addOne(__read_write image2d_t image, int2 at) {
      write_imageui(image, at, read_imageui(image, at) + 1);
    }
    __kernel void increment(__read_write image2d_t image) {
      addOne(image, (int2)(get_global_id(0), get_global_id(1)));
    })",
                                   version2 ? "-cl-std=CL2.0" : "-cl-std=CL3.0");
  constexpr Extent size{8, 4, 1};
  Bytes pixels = patternBytes(8 * 4 * 4);
  const auto image = create2D(size, pixels);
  run(program, "increment", size, image);
  for (cl_uchar& value : pixels)
    ++value;
  EXPECT_EQ(readImage(image, size), pixels);
}

} // namespace
} // namespace host
