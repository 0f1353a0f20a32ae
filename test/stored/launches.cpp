#include "launches.hpp"

#include "reference/sampling.hpp"
#include "support/driver.hpp"

#include <algorithm>
#include <bit>

namespace host {
namespace {

HostImage randomImage(cl_mem_object_type type, cl_image_format format, Extent size) {
  const auto kind = std::ranges::find_if(imageKinds(), [&](const ImageKind& each) {
    return each.type == type && each.depth == (format.image_channel_order == CL_DEPTH);
  });
  HostImage image(*kind, Format::from(format).value(), size, 2, 1);
  std::mt19937 random(size[0]);
  for (const Extent& position : image.positions())
    image.format.randomize(image.pixel(position), random);
  return image;
}

MemoryHandle upload(const Workbench& bench, HostImage image) {
  return bench.createImage(image.format.openCl, image.description(),
                           CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, image.bytes.data());
}

/// Some lie outside the images, and none on the edge of a pixel.
std::vector<Coordinate> placesFor(const SamplerState& state, std::size_t count) {
  const bool staysInside = state.addressing == CL_ADDRESS_NONE;
  std::mt19937 random(1);
  std::vector<Coordinate> places(count);
  for (Coordinate& place : places)
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float share = (2 * (random() % 32) + 1) / 64.0f;
      place[axis] = staysInside        ? 0.5f + 2 * share
                    : state.normalized ? 2 * share - 0.5f
                                       : 8 * share - 1;
    }
  return places;
}

void expectBlend(const Workbench& bench, cl_program program,
                 const std::array<cl_channel_order, 4>& orders, const SamplerState& state) {
  SCOPED_TRACE(testing::PrintToString(orders) + ", " + state.summary());
  const HostImage first = randomImage(CL_MEM_OBJECT_IMAGE2D, {orders[0], CL_UNORM_INT8}, {5, 3, 1});
  const HostImage solid =
      randomImage(CL_MEM_OBJECT_IMAGE3D, {orders[1], CL_UNORM_INT16}, {4, 6, 3});
  const HostImage second =
      randomImage(CL_MEM_OBJECT_IMAGE2D, {orders[2], CL_UNORM_INT16}, {7, 4, 1});
  constexpr Extent size{6, 5, 1};
  constexpr float weight = 4;
  constexpr float bias = 8;
  const auto places = placesFor(state, size[0] * size[1]);
  const auto target =
      bench.createImage({orders[3], CL_FLOAT}, describeImage(CL_MEM_OBJECT_IMAGE2D, size));
  bench.run(program, "blend", size, upload(bench, first),
            bench.createSampler(state.normalized, state.addressing, state.filter),
            upload(bench, solid), upload(bench, second), target, bench.createBuffer(places),
            weight);

  const auto pixels = bench.readImage<float>(target, size);
  const std::size_t channels = orders[3] == CL_RG ? 2 : 4;
  ASSERT_EQ(pixels.size(), places.size() * channels);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const auto read = [&](const HostImage& image) {
      return sample(image, state, places[i / channels]).colour[i % channels];
    };
    ASSERT_NEAR(pixels[i], read(first) + 2 * read(solid) + weight * read(second) + bias, 1e-3)
        << "value " << i;
  }
}

} // namespace

void Launches::expectBlends(cl_program program, cl_channel_order first, cl_channel_order solid,
                            cl_channel_order second, cl_channel_order target) const {
  expectBlend(*this, program, {first, solid, second, target},
              {true, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST});
}

void Launches::expectEverySampler(cl_program program) const {
  for (cl_addressing_mode mode = CL_ADDRESS_NONE; mode <= CL_ADDRESS_MIRRORED_REPEAT; ++mode)
    for (const cl_filter_mode filter : {CL_FILTER_NEAREST, CL_FILTER_LINEAR})
      expectBlend(*this, program, {CL_RG, CL_RGBA, CL_RGBA, CL_RGBA},
                  {mode >= CL_ADDRESS_REPEAT, mode, filter});
}

void Launches::expectEveryFormat(cl_program program) const {
  const auto bits = createBuffer(std::vector<cl_uint>(4));
  std::size_t checked = 0;
  for (const cl_image_format& listed : supportedFormats(CL_MEM_OBJECT_IMAGE2D, CL_MEM_READ_ONLY)) {
    if (!Format::from(listed) || listed.image_channel_order == CL_DEPTH)
      continue;
    const HostImage image = randomImage(CL_MEM_OBJECT_IMAGE2D, listed, {3, 2, 1});
    const std::string suffix = image.format.functionSuffix();
    run(program, "peek", {1, 1, 1}, upload(*this, image),
        cl_int{suffix == "f"   ? 0
               : suffix == "i" ? 1
                               : 2},
        bits);
    const Sample expected = sample(image, {}, {1, 1, 0, 0});
    const auto words = readBuffer<cl_uint>(bits);
    for (std::size_t i = 0; i < words.size(); ++i) {
      const double value = suffix == "f"   ? double{std::bit_cast<float>(words[i])}
                           : suffix == "i" ? static_cast<double>(std::bit_cast<cl_int>(words[i]))
                                           : static_cast<double>(words[i]);
      EXPECT_NEAR(value, expected.colour[i], expected.tolerance[i]) << image.format.name;
    }
    ++checked;
  }
  EXPECT_GE(checked, 90u);
}

void Launches::expectWidth(cl_program program, cl_image_format format) const {
  const auto out = createBuffer(std::vector<cl_int>(1));
  run(program, "width", {1, 1, 1}, create2D({3, 2, 1}, Bytes(24), format), out);
  EXPECT_EQ(readBuffer<cl_int>(out).front(), 40 + 3);
}

bool Launches::isEmulated(cl_image_format format, cl_mem_object_type type) const {
  return !isDriversImage(device, createImage(format, describeImage(type, {2, 2, 2})));
}

} // namespace host
