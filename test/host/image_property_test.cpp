// Random images, samplers and coordinates against the host reference. TEST_DRAWS sets the number of
// draws in the whole suite, and TEST_SEED the seed.
#include "support/fixture.hpp"
#include "support/image_access.hpp"
#include "support/settings.hpp"

#include <algorithm>
#include <cmath>

namespace host {
namespace {

using testing::PrintToString;

constexpr std::size_t readsPerDraw = 128;

struct ImageProperty : Fixture {
  /// The standard distributions differ between libraries, so a seed would not travel.
  int between(int lowest, int highest) { return lowest + random() % (highest - lowest + 1); }
  bool coin() { return between(0, 1); }

  template <class Value>
  Value oneOf(const std::vector<Value>& values) {
    return values[random() % values.size()];
  }

  /// The kinds of image that the device has, each with the formats that it lists.
  std::vector<std::pair<ImageKind, std::vector<Format>>> choices(cl_mem_flags flags) const {
    std::vector<std::pair<ImageKind, std::vector<Format>>> all;
    for (const ImageKind& kind : imageKinds()) {
      std::vector<Format> formats;
      for (const cl_image_format& listed : supportedFormats(kind.type, flags))
        if (auto format = Format::from(listed);
            format && kind.depth == (listed.image_channel_order == CL_DEPTH))
          formats.push_back(*format);
      if (!formats.empty())
        all.emplace_back(kind, formats);
    }
    return all;
  }

  HostImage drawImage(const ImageKind& kind, const Format& format) {
    Extent size{};
    for (std::size_t& length : size)
      length = between(1, 9);
    if (kind.dimensions == 3) // OpenCL 1.1 has no 3D image of depth 1.
      ++size[2];
    const std::size_t rowPadding = coin() ? between(1, 5) : 0;
    HostImage image(kind, format, size, rowPadding, between(0, 2));
    for (const Extent& position : image.positions())
      format.randomize(image.pixel(position), random);
    return image;
  }

  /// Takes the kinds in turn, so that a few draws cover them all.
  template <class Check>
  void forEachDraw(unsigned quarters, cl_mem_flags flags, bool withBufferImages, Check checkDraw) {
    auto kinds = choices(flags);
    if (!withBufferImages)
      std::erase_if(kinds, [](const auto& choice) { return choice.first.overBuffer(); });
    ASSERT_FALSE(kinds.empty()) << "the device lists no image format";
    const unsigned draws = (setting("TEST_DRAWS", 40) * quarters + 3) / 4;
    for (unsigned draw = 0; draw < draws; ++draw) {
      std::seed_seq drawSeed{seed, draw, quarters, static_cast<unsigned>(flags)};
      random.seed(drawSeed);
      const auto& [kind, formats] = kinds[(seed + draw) % kinds.size()];
      HostImage image = drawImage(kind, oneOf(formats));
      SCOPED_TRACE("seed " + PrintToString(seed) + ", draw " + PrintToString(draw) + ": " +
                   image.summary());
      Bytes storage = image.bytes;
      const cl_mem_flags pointerUse = coin() ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
      checkDraw(image, DeviceImage(*this, image, flags | pointerUse, storage.data()));
    }
  }

  SamplerState drawSampler(const Format& format, bool intCoordinates) {
    SamplerState sampler;
    sampler.addressing = CL_ADDRESS_NONE + between(0, intCoordinates ? 2 : 4);
    sampler.normalized = !intCoordinates && (sampler.repeats() || coin());
    if (!intCoordinates && format.functionSuffix() == "f" && between(0, 2) != 0)
      sampler.filter = CL_FILTER_LINEAR;
    return sampler;
  }

  /// Positions are eighths of a pixel, which even a GPU's 8-bit filter weights can hold.
  float drawAlongAxis(int size, const SamplerState& sampler) {
    const int margin = sampler.linear() ? 4 : 1;
    const int reach = coin() ? 12 : 20 * size;
    int eighths = sampler.addressing == CL_ADDRESS_NONE ? between(margin, 8 * size - margin)
                                                        : between(-reach, 8 * size + reach);
    // At the edge between two pixels, the rounding of a normalized coordinate would decide.
    if (sampler.normalized && !sampler.linear() && eighths % 8 == 0)
      ++eighths;
    return eighths / 8.0f / (sampler.normalized ? size : 1);
  }

  std::vector<Coordinate> drawCoordinates(const HostImage& image, const SamplerState& sampler) {
    std::vector<Coordinate> coordinates(readsPerDraw);
    for (Coordinate& coordinate : coordinates)
      for (int axis = 0; axis < image.kind.axes(); ++axis) {
        const int size = image.size[axis];
        coordinate[axis] = axis < image.kind.dimensions ? drawAlongAxis(size, sampler)
                                                        : between(-6, 4 * size + 6) / 4.0f;
      }
    return coordinates;
  }

  double drawComponent(const Format& format) {
    const std::string suffix = format.functionSuffix();
    if (suffix == "i")
      return static_cast<cl_int>(random()) >> between(0, 31);
    if (suffix == "ui")
      return static_cast<cl_uint>(random()) >> between(0, 31);
    if (between(0, 7) == 0)
      return oneOf<float>({0, 1, -1, 1000, NAN, INFINITY, -INFINITY});
    return between(-15000, 15000) / 10000.0f;
  }

  const unsigned seed = setting("TEST_SEED", 1);
  std::mt19937 random;
  ImageAccess access{*this};
};

std::vector<IntCoordinate> everyPixel(const HostImage& image) {
  std::vector<IntCoordinate> coordinates;
  for (const auto& [x, y, z] : image.positions())
    coordinates.push_back({cl_int(x), cl_int(y), cl_int(z), 0});
  return coordinates;
}

std::vector<IntCoordinate> floored(const std::vector<Coordinate>& coordinates) {
  auto down = [](float value) { return static_cast<cl_int>(std::floor(value)); };
  std::vector<IntCoordinate> result;
  for (const auto& [x, y, z, unused] : coordinates)
    result.push_back({down(x), down(y), down(z), 0});
  return result;
}

/// Reports only the first wrong read of a draw.
template <class Position>
void expectReads(const HostImage& image, const SamplerState& sampler,
                 const std::vector<Position>& coordinates, const std::vector<Colour>& actual) {
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    const auto [x, y, z, unused] = coordinates[i];
    const Sample expected = sample(image, sampler, {float(x), float(y), float(z), 0});
    for (std::size_t component = 0; component < 4; ++component)
      ASSERT_NEAR(actual[i][component], expected.colour[component], expected.tolerance[component])
          << sampler.summary() << " at " << PrintToString(coordinates[i]) << " read "
          << PrintToString(actual[i]) << ", not " << PrintToString(expected.colour);
  }
}

TEST_F(ImageProperty, ReadsWithSampler) {
  forEachDraw(2, CL_MEM_READ_ONLY, false, [&](const HostImage& image, const DeviceImage& onDevice) {
    const bool intCoordinates = between(0, 3) == 0;
    const SamplerState sampler = drawSampler(image.format, intCoordinates);
    const auto floats = drawCoordinates(image, sampler);
    const auto ints = floored(floats);
    if (intCoordinates)
      expectReads(image, sampler, ints, access.read(onDevice, sampler, ints));
    else
      expectReads(image, sampler, floats, access.read(onDevice, sampler, floats));
  });
}

TEST_F(ImageProperty, ReadsWithoutSampler) {
  forEachDraw(1, CL_MEM_READ_ONLY, true, [&](const HostImage& image, const DeviceImage& onDevice) {
    const auto coordinates = everyPixel(image);
    expectReads(image, SamplerState{}, coordinates, access.read(onDevice, coordinates));
  });
}

TEST_F(ImageProperty, Writes) {
  forEachDraw(1, CL_MEM_WRITE_ONLY, true, [&](const HostImage& image, const DeviceImage& onDevice) {
    const Format& format = image.format;
    const auto coordinates = everyPixel(image);
    std::vector<Colour> colours(coordinates.size());
    for (Colour& colour : colours)
      std::ranges::generate(colour, [&] { return drawComponent(format); });
    access.write(onDevice, coordinates, colours);

    const Bytes stored = readImage(onDevice.image, image.size);
    for (std::size_t i = 0; i < colours.size(); ++i) {
      const cl_uchar* pixel = &stored[i * format.pixelSize];
      ASSERT_TRUE(format.stores(colours[i], pixel))
          << "at " << PrintToString(coordinates[i]) << " wrote " << PrintToString(colours[i])
          << " and found " << PrintToString(format.decode(pixel));
    }
  });
}

} // namespace
} // namespace host
