// Reading, writing, copying, filling and mapping regions of every kind of image.
#include "support/image_fixture.hpp"

namespace host {
namespace {

/// Host memory for a region inside `image`, with the region's origin.
struct Patch : HostImage {
  Patch(const HostImage& image, std::size_t rowPadding, std::size_t slicePadding)
      : HostImage(image.kind, image.format, {3, 2, 2}, rowPadding, slicePadding) {
    for (int axis = 0; axis < kind.axes(); ++axis)
      origin[axis] = axis == 0 ? 4 : 1;
  }

  Extent inImage(Extent at) const {
    return {origin[0] + at[0], origin[1] + at[1], origin[2] + at[2]};
  }

  void copyFrom(const HostImage& image) {
    for (const Extent& at : positions())
      std::copy_n(image.pixel(inImage(at)), format.pixelSize, pixel(at));
  }

  void copyTo(HostImage& image) const {
    for (const Extent& at : positions())
      std::copy_n(pixel(at), format.pixelSize, image.pixel(inImage(at)));
  }

  /// Differs from the pattern that images start with.
  void paint() {
    bytes = patternBytes(bytes.size());
    std::ranges::reverse(bytes);
  }

  Extent origin{};
};

TEST_P(ImageHostByKind, ReadsRegionAndLeavesPadding) {
  Patch actual(onHost, 3, 2);
  Patch expected = actual;
  expected.copyFrom(onHost);
  check(clEnqueueReadImage(queue, upload(onHost), CL_TRUE, actual.origin.data(), actual.size.data(),
                           actual.rowPitch, actual.slicePitch, actual.bytes.data(), 0, nullptr,
                           nullptr));
  EXPECT_EQ(actual.bytes, expected.bytes);
}

TEST_P(ImageHostByKind, WritesRegion) {
  const auto image = upload(onHost);
  Patch patch(onHost, 3, 2);
  patch.paint();
  check(clEnqueueWriteImage(queue, image, CL_TRUE, patch.origin.data(), patch.size.data(),
                            patch.rowPitch, patch.slicePitch, patch.bytes.data(), 0, nullptr,
                            nullptr));
  patch.copyTo(onHost);
  EXPECT_EQ(readImage(image, onHost.size), packed(onHost));
}

TEST_P(ImageHostByKind, CopiesRegionBetweenImages) {
  const auto target = upload(onHost);
  Patch patch(onHost, 1, 0);
  patch.paint();
  const auto source = upload(patch);
  check(clEnqueueCopyImage(queue, source, target, zeroOrigin.data(), patch.origin.data(),
                           patch.size.data(), 0, nullptr, nullptr));
  patch.copyTo(onHost);
  EXPECT_EQ(readImage(target, onHost.size), packed(onHost));
}

TEST_P(ImageHostByKind, CopiesRegionWithinImage) {
  const auto image = upload(onHost);
  Patch patch(onHost, 0, 0);
  check(clEnqueueCopyImage(queue, image, image, patch.origin.data(), zeroOrigin.data(),
                           patch.size.data(), 0, nullptr, nullptr));
  patch.copyFrom(onHost);
  patch.origin = zeroOrigin;
  patch.copyTo(onHost);
  EXPECT_EQ(readImage(image, onHost.size), packed(onHost));
}

constexpr std::size_t bufferOffset = 12;

Bytes behindOffset(Bytes bytes) {
  bytes.insert(bytes.begin(), bufferOffset, 0);
  return bytes;
}

TEST_P(ImageHostByKind, CopiesRegionToBuffer) {
  const auto image = upload(onHost);
  Patch patch(onHost, 0, 0);
  const auto buffer = createBuffer(behindOffset(patch.bytes));
  check(clEnqueueCopyImageToBuffer(queue, image, buffer, patch.origin.data(), patch.size.data(),
                                   bufferOffset, 0, nullptr, nullptr));
  patch.copyFrom(onHost);
  EXPECT_EQ(readBuffer<cl_uchar>(buffer), behindOffset(patch.bytes));
}

TEST_P(ImageHostByKind, CopiesRegionFromBuffer) {
  const auto image = upload(onHost);
  Patch patch(onHost, 0, 0);
  patch.paint();
  const auto buffer = createBuffer(behindOffset(patch.bytes));
  check(clEnqueueCopyBufferToImage(queue, buffer, image, bufferOffset, patch.origin.data(),
                                   patch.size.data(), 0, nullptr, nullptr));
  patch.copyTo(onHost);
  EXPECT_EQ(readImage(image, onHost.size), packed(onHost));
}

TEST_P(ImageHostByKind, FillsRegion) {
  const auto image = upload(onHost);
  const Patch patch(onHost, 0, 0);
  const cl_uint colour[] = {9, 8, 7, 6};
  check(clEnqueueFillImage(queue, image, colour, patch.origin.data(), patch.size.data(), 0, nullptr,
                           nullptr));
  for (const Extent& at : patch.positions())
    std::ranges::copy(colour, onHost.pixel(patch.inImage(at)));
  EXPECT_EQ(readImage(image, onHost.size), packed(onHost));
}

TEST_F(ImageHost, FillConvertsToEveryListedFormat) {
  const std::array<cl_float, 4> floats{0.2f, 1.5f, -0.6f, 0.8f};
  const std::array<cl_int, 4> ints{5, 70000, -300, -7};
  const std::array<cl_uint, 4> uints{5, 70000, 300, 7};
  for (const cl_image_format& listed : supportedFormats(CL_MEM_OBJECT_IMAGE2D, CL_MEM_READ_WRITE)) {
    const auto format = Format::from(listed);
    if (!format)
      continue;
    auto expectFills = [&](const auto& colour) {
      const auto image = createImage(listed, describeImage(CL_MEM_OBJECT_IMAGE2D, smallSize));
      check(clEnqueueFillImage(queue, image, colour.data(), zeroOrigin.data(), smallSize.data(), 0,
                               nullptr, nullptr));
      const Bytes last = readImage(image, {1, 1, 1}, {3, 2, 0});
      Colour wanted{};
      std::ranges::copy(colour, wanted.begin());
      EXPECT_TRUE(format->stores(wanted, last.data()))
          << format->name << " holds " << testing::PrintToString(format->decode(last.data()));
    };
    const std::string suffix = format->functionSuffix();
    suffix == "f" ? expectFills(floats) : suffix == "i" ? expectFills(ints) : expectFills(uints);
  }
}

TEST_P(ImageHostByKind, MapsRegionForReadingAndWriting) {
  const auto image = upload(onHost);
  Patch patch(onHost, 0, 0);
  HostImage mapping = patch;
  auto* mapped = static_cast<cl_uchar*>(clEnqueueMapImage(
      queue, image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, patch.origin.data(), patch.size.data(),
      &mapping.rowPitch, &mapping.slicePitch, 0, nullptr, nullptr, Checked()));
  EXPECT_EQ(mapping.slicePitch != 0, onHost.slicePitch != 0);
  for (const Extent& at : patch.positions()) {
    cl_uchar* pixel = mapped + mapping.offsetOf(at);
    EXPECT_TRUE(std::equal(pixel, pixel + 4, onHost.pixel(patch.inImage(at))));
    std::fill_n(pixel, 4, 0);
  }
  check(clEnqueueUnmapMemObject(queue, image, mapped, 0, nullptr, nullptr));
  patch.copyTo(onHost);
  EXPECT_EQ(readImage(image, onHost.size), packed(onHost));
}

TEST_F(ImageHost, CountsMappings) {
  const auto image = createSmall();
  std::size_t rowPitch = 0;
  void* mapped =
      clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, zeroOrigin.data(), smallSize.data(),
                        &rowPitch, nullptr, 0, nullptr, nullptr, Checked());
  EXPECT_EQ(memoryInfo<cl_uint>(image, CL_MEM_MAP_COUNT), 1u);
  check(clEnqueueUnmapMemObject(queue, image, mapped, 0, nullptr, nullptr));
  check(clFinish(queue));
  EXPECT_EQ(memoryInfo<cl_uint>(image, CL_MEM_MAP_COUNT), 0u);
}

TEST_P(ImageHostByKind, MapsIntoUpToDateHostMemory) {
  HostImage expected = onHost;
  const auto image = upload(onHost, CL_MEM_USE_HOST_PTR);
  Patch patch(onHost, 0, 0);
  patch.paint();
  patch.copyTo(expected);
  check(clEnqueueWriteImage(queue, image, CL_TRUE, patch.origin.data(), patch.size.data(), 0, 0,
                            patch.bytes.data(), 0, nullptr, nullptr));
  std::size_t rowPitch = 0;
  std::size_t slicePitch = 1;
  void* mapped =
      clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, patch.origin.data(), patch.size.data(),
                        &rowPitch, &slicePitch, 0, nullptr, nullptr, Checked());
  EXPECT_EQ(mapped, static_cast<void*>(onHost.pixel(patch.origin)));
  EXPECT_EQ(rowPitch, onHost.rowPitch);
  EXPECT_EQ(slicePitch, onHost.slicePitch);
  EXPECT_EQ(packed(onHost), packed(expected));
  check(clEnqueueUnmapMemObject(queue, image, mapped, 0, nullptr, nullptr));
  check(clFinish(queue));
}

std::vector<ImageKind> kindsWithOwnStorage() {
  auto kinds = imageKinds();
  std::erase_if(kinds, [](const ImageKind& kind) { return kind.depth || kind.overBuffer(); });
  return kinds;
}

INSTANTIATE_TEST_SUITE_P(, ImageHostByKind, testing::ValuesIn(kindsWithOwnStorage()),
                         [](const auto& test) { return test.param.typeName; });

} // namespace
} // namespace host
