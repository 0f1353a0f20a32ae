// Images that a driver is likely to have, together with ones that it is likely to lack.
#include "support/fixture.hpp"

#include <algorithm>

namespace host {
namespace {

using Uints = std::vector<cl_uint>;

constexpr const char* firstPixelsSource = R"(
  // Rusticl aborts on a helper with a sampler unless it inlines it away.
  static uint4 firstPixel(__read_only image2d_t image, sampler_t sampler) {
    return read_imageui(image, sampler, (int2)(-1, -1));
  }
  __kernel void firstPixels(__read_only image2d_t first, __read_only image2d_t second,
                            sampler_t sampler, __global uint4* out) {
    out[0] = firstPixel(first, sampler);
    out[1] = firstPixel(second, sampler);
  })";

struct MixedImages : Fixture {
  Uints firstPixels(cl_kernel kernel, cl_mem first, cl_mem second) const {
    const auto sampler = createSampler(false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
    const auto out = createBuffer(Uints(8));
    setArguments(kernel, first, second, sampler, out);
    launch(kernel, {1, 1, 1});
    return readBuffer<cl_uint>(out);
  }

  MemoryHandle createRg() const { return create2D({2, 1, 1}, {1, 2, 3, 4}, rgUint8); }
  MemoryHandle createRgba() const { return create2D({2, 1, 1}, {11, 12, 13, 14, 15, 16, 17, 18}); }

  void copy(cl_mem source, cl_mem target, Extent from, Extent to, Extent region) const {
    check(clEnqueueCopyImage(queue, source, target, from.data(), to.data(), region.data(), 0,
                             nullptr, nullptr));
  }
};

TEST_F(MixedImages, ListsRg) {
  const auto formats = supportedFormats(CL_MEM_OBJECT_IMAGE2D, CL_MEM_READ_WRITE);
  EXPECT_EQ(std::ranges::count_if(formats,
                                  [](const cl_image_format& format) {
                                    return format.image_channel_order == CL_RG &&
                                           format.image_channel_data_type == CL_UNORM_INT8;
                                  }),
            1);
}

TEST_F(MixedImages, SwapBetweenLaunchesThroughOneHelper) {
  const auto kernel = createKernel(buildSource(firstPixelsSource), "firstPixels");
  const auto rg = createRg();
  const auto rgba = createRgba();
  EXPECT_EQ(firstPixels(kernel, rgba, rgba), (Uints{11, 12, 13, 14, 11, 12, 13, 14}));
  EXPECT_EQ(firstPixels(kernel, rg, rgba), (Uints{1, 2, 0, 1, 11, 12, 13, 14}));
  EXPECT_EQ(firstPixels(kernel, rgba, rg), (Uints{11, 12, 13, 14, 1, 2, 0, 1}));
  EXPECT_EQ(firstPixels(kernel, rg, rg), (Uints{1, 2, 0, 1, 1, 2, 0, 1}));
  EXPECT_EQ(firstPixels(kernel, rgba, rgba), (Uints{11, 12, 13, 14, 11, 12, 13, 14}));
}

TEST_F(MixedImages, UnchangedArgumentsSurviveSwap) {
  const auto kernel = createKernel(buildSource(firstPixelsSource), "firstPixels");
  const auto sampler = createSampler(false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  const auto out = createBuffer(Uints(8));
  const auto rg = createRg();
  const auto rgba = createRgba();
  setArguments(kernel, rgba, rgba, sampler, out);
  launch(kernel, {1, 1, 1});
  setArgument(kernel, 1, rg);
  launch(kernel, {1, 1, 1});
  EXPECT_EQ(readBuffer<cl_uint>(out), (Uints{11, 12, 13, 14, 1, 2, 0, 1}));
}

TEST_F(MixedImages, KernelConvertsBothWays) {
  const auto program = buildSource(copyKernelSource);
  const auto rgba = createRgba();
  run(program, "copy", {2, 1, 1}, createRg(), rgba);
  EXPECT_EQ(readImage(rgba, {2, 1, 1}), (Bytes{1, 2, 0, 1, 3, 4, 0, 1}));
  const auto rg = createRg();
  run(program, "copy", {2, 1, 1}, createRgba(), rg);
  EXPECT_EQ(readImage(rg, {2, 1, 1}), (Bytes{11, 12, 15, 16}));
}

TEST_F(MixedImages, CopiesRegionFrom2DTo3D) {
  const auto flat = create2D({6, 5, 1}, patternBytes(6 * 5 * 4));
  const auto solid = createImage(rgbaUint8, CL_MEM_OBJECT_IMAGE3D, {5, 4, 3}, Bytes(5 * 4 * 3 * 4));
  copy(flat, solid, {2, 1, 0}, {1, 2, 1}, {3, 2, 1});
  EXPECT_EQ(readImage(solid, {3, 2, 1}, {1, 2, 1}), readImage(flat, {3, 2, 1}, {2, 1, 0}));
  EXPECT_EQ(std::ranges::count(readImage(solid, {5, 4, 3}), 0), (5 * 4 * 3 - 3 * 2) * 4);
}

TEST_F(MixedImages, CopiesRegionFrom3DTo2D) {
  const auto solid =
      createImage(rgbaUint8, CL_MEM_OBJECT_IMAGE3D, {5, 4, 3}, patternBytes(5 * 4 * 3 * 4));
  const auto flat = create2D({6, 5, 1}, Bytes(6 * 5 * 4));
  copy(solid, flat, {1, 2, 2}, {2, 1, 0}, {3, 2, 1});
  EXPECT_EQ(readImage(flat, {3, 2, 1}, {2, 1, 0}), readImage(solid, {3, 2, 1}, {1, 2, 2}));
  EXPECT_EQ(std::ranges::count(readImage(flat, {6, 5, 1}), 0), (6 * 5 - 3 * 2) * 4);
}

} // namespace
} // namespace host
