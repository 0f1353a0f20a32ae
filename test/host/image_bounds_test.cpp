// No coordinate reaches outside an image. The specification leaves much of this undefined, so a
// driver alone may fail or crash. TEST_KINDS limits each test to that many kinds of image.
#include "support/fixture.hpp"
#include "support/image_access.hpp"
#include "support/settings.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace host {
namespace {

constexpr Extent imageSize{5, 4, 3};
constexpr std::size_t guardSize = 4096;
constexpr cl_uchar guardByte = 0xff;
constexpr std::array<cl_uchar, 4> greenPixel{0, 0xff, 0, 0};

/// A green image in the host's own memory, with guard bytes around it and in its padding. Red can
/// only come from a guard.
struct GuardedImage {
  GuardedImage(const Workbench& bench, const ImageKind& kind)
      : layout(kind, *Format::from({CL_RGBA, CL_UNORM_INT8}), imageSize, 3, 2),
        storage(paint(layout)),
        onDevice(bench, layout, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, &storage[guardSize]) {}

  static Bytes paint(const HostImage& layout) {
    Bytes bytes(guardSize + layout.bytes.size() + guardSize, guardByte);
    for (const Extent& position : layout.positions())
      std::ranges::copy(greenPixel, &bytes[guardSize + layout.offsetOf(position)]);
    return bytes;
  }

  HostImage layout;
  Bytes storage;
  DeviceImage onDevice;
};

/// Starts with one valid coordinate, then puts each wild value on each set of axes.
template <class Number>
std::vector<std::array<Number, 4>> wildCoordinates(int axes, Number tame,
                                                   const std::vector<Number>& wildValues) {
  std::vector<std::array<Number, 4>> coordinates{{tame, tame, tame, 0}};
  for (Number wild : wildValues)
    for (int mask = 1; mask < 1 << axes; ++mask)
      coordinates.push_back(
          {mask & 1 ? wild : tame, mask & 2 ? wild : tame, mask & 4 ? wild : tame, 0});
  return coordinates;
}

std::vector<IntCoordinate> wildInts(const ImageKind& kind) {
  return wildCoordinates<cl_int>(kind.axes(), 0, {-1, 5, 7, 1 << 16, 1 << 30, INT_MAX, INT_MIN});
}

std::vector<Coordinate> wildFloats(const ImageKind& kind) {
  return wildCoordinates<float>(kind.axes(), 0.5f,
                                {NAN, -NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 0x1p31f, -0x1p31f,
                                 0x1p32f, 0x1p24f, -1e-30f, 1.0f, 5.0f, -1.0f});
}

template <class Position>
void expectNoRed(const std::vector<Position>& coordinates, const std::vector<Colour>& colours) {
  EXPECT_NEAR(colours.front()[1], 1, 0.01);
  for (std::size_t i = 0; i < colours.size(); ++i)
    ASSERT_TRUE(colours[i][0] == 0 || std::isnan(colours[i][0]))
        << "at " << testing::PrintToString(coordinates[i]) << " read "
        << testing::PrintToString(colours[i]);
}

std::vector<SamplerState> everySampler() {
  std::vector<SamplerState> samplers;
  for (cl_addressing_mode mode = CL_ADDRESS_NONE; mode <= CL_ADDRESS_MIRRORED_REPEAT; ++mode)
    for (cl_filter_mode filter : {CL_FILTER_NEAREST, CL_FILTER_LINEAR})
      samplers.push_back({mode >= CL_ADDRESS_REPEAT, mode, filter});
  samplers.push_back({true, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR});
  samplers.push_back({true, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST});
  return samplers;
}

struct ImageBounds : Fixture {
  /// Under a limit, tests with different values of `start` take different kinds.
  template <class Check>
  void forEachKind(std::size_t start, bool withBufferImages, Check checkImage) {
    auto kinds = imageKinds();
    std::erase_if(kinds, [&](const ImageKind& kind) {
      return kind.depth || (kind.overBuffer() && !withBufferImages);
    });
    ASSERT_GT(kindLimit, 0u);
    if (kindLimit < kinds.size()) {
      std::ranges::rotate(kinds, kinds.begin() + (setting("TEST_SEED", 1) + start) % kinds.size());
      kinds.erase(kinds.begin() + kindLimit, kinds.end());
    }
    for (const ImageKind& kind : kinds) {
      SCOPED_TRACE(kind.typeName);
      GuardedImage image(*this, kind);
      checkImage(kind, image);
    }
  }

  const std::size_t kindLimit = setting("TEST_KINDS", imageKinds().size());
  ImageAccess access{*this};
};

TEST_F(ImageBounds, FloatCoordinatesStayInside) {
  const auto samplers = everySampler();
  std::size_t next = 0;
  forEachKind(0, false, [&](const ImageKind& kind, const GuardedImage& image) {
    // Each sampler may cost a compilation, so the kinds share them out.
    for (int turn = 0; turn < 3; ++turn) {
      const SamplerState& sampler = samplers[next++ % samplers.size()];
      SCOPED_TRACE(sampler.summary());
      expectNoRed(wildFloats(kind), access.read(image.onDevice, sampler, wildFloats(kind)));
    }
  });
  EXPECT_GE(next, std::min(samplers.size(), 3 * kindLimit));
}

TEST_F(ImageBounds, IntCoordinatesStayInside) {
  std::size_t next = 0;
  forEachKind(1, false, [&](const ImageKind& kind, const GuardedImage& image) {
    const SamplerState sampler{false, cl_addressing_mode(CL_ADDRESS_NONE + next++ % 3)};
    SCOPED_TRACE(sampler.summary());
    expectNoRed(wildInts(kind), access.read(image.onDevice, sampler, wildInts(kind)));
  });
}

TEST_F(ImageBounds, SamplerlessReadsStayInside) {
  forEachKind(2, true, [&](const ImageKind& kind, const GuardedImage& image) {
    expectNoRed(wildInts(kind), access.read(image.onDevice, wildInts(kind)));
  });
}

TEST_F(ImageBounds, OutOfRangeWritesAreDropped) {
  forEachKind(4, true, [&](const ImageKind& kind, const GuardedImage& image) {
    const auto coordinates = wildInts(kind);
    // Only the first coordinate is inside.
    std::vector<Colour> colours(coordinates.size(), {0.2, 0.2, 0.2, 0.2});
    colours.front() = {0, 0, 0, 0};
    access.write(image.onDevice, coordinates, colours);

    // Mapping brings the host's memory up to date.
    std::size_t rowPitch = 0;
    std::size_t slicePitch = 0;
    void* mapped = clEnqueueMapImage(queue, image.onDevice.image, CL_TRUE, CL_MAP_READ,
                                     zeroOrigin.data(), image.layout.size.data(), &rowPitch,
                                     &slicePitch, 0, nullptr, nullptr, Checked());
    Bytes expected = GuardedImage::paint(image.layout);
    std::fill_n(&expected[guardSize], greenPixel.size(), 0);
    EXPECT_EQ(image.storage, expected);
    check(clEnqueueUnmapMemObject(queue, image.onDevice.image, mapped, 0, nullptr, nullptr));
    check(clFinish(queue));
  });
}

} // namespace
} // namespace host
