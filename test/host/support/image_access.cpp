#include "support/image_access.hpp"

#include <bit>

namespace host {
namespace {

/// A float4, an int4 or a uint4.
using ColourBits = std::array<cl_uint, 4>;

// Sections are built apart, so that a compiler without samplerless reads can still do the rest.
constexpr const char* accessSource = R"(
#define AT coordinates[get_global_id(0)].AXES
#define COLOUR colours[get_global_id(0)]

#if defined(SAMPLED)
#define KERNELS(suffix, Colour)                                                                    \
  __kernel void readAtFloat_##suffix(__read_only IMAGE image, __global const float4* coordinates,  \
                                     __global Colour* colours, sampler_t sampler) {                \
    COLOUR = WIDEN(read_image##suffix(image, sampler, AT));                                        \
  }                                                                                                \
  __kernel void readAtInt_##suffix(__read_only IMAGE image, __global const int4* coordinates,      \
                                   __global Colour* colours, sampler_t sampler) {                  \
    COLOUR = WIDEN(read_image##suffix(image, sampler, AT));                                        \
  }
#elif defined(SAMPLERLESS)
#define KERNELS(suffix, Colour)                                                                    \
  __kernel void read_##suffix(__read_only IMAGE image, __global const int4* coordinates,           \
                              __global Colour* colours) {                                          \
    COLOUR = WIDEN(read_image##suffix(image, AT));                                                 \
  }
#else
#define KERNELS(suffix, Colour)                                                                    \
  __kernel void write_##suffix(__write_only IMAGE image, __global const int4* coordinates,         \
                               __global const Colour* colours) {                                   \
    write_image##suffix(image, AT, NARROW(COLOUR));                                                \
  }
#endif

#ifdef DEPTH
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#define WIDEN(depth) (float4)(depth, 0.0f, 0.0f, 1.0f)
#define NARROW(colour) colour.x
KERNELS(f, float4)
#else
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define WIDEN(colour) colour
#define NARROW(colour) colour
KERNELS(f, float4)
KERNELS(i, int4)
KERNELS(ui, uint4)
#endif
)";

double fromBits(const std::string& suffix, cl_uint bits) {
  if (suffix == "f")
    return std::bit_cast<float>(bits);
  return suffix == "i" ? static_cast<double>(std::bit_cast<cl_int>(bits)) : bits;
}

cl_uint toBits(const std::string& suffix, double value) {
  return suffix == "f" ? std::bit_cast<cl_uint>(static_cast<float>(value))
                       : static_cast<cl_uint>(static_cast<cl_long>(value));
}

} // namespace

DeviceImage::DeviceImage(const Workbench& bench, const HostImage& layout, cl_mem_flags flags,
                         cl_uchar* bytes)
    : kind(layout.kind), format(layout.format) {
  cl_image_desc description = layout.description();
  if (!kind.overBuffer()) {
    image = bench.createImage(format.openCl, description, flags, bytes);
    return;
  }
  buffer = clCreateBuffer(bench.context, flags, layout.bytes.size(), bytes, Checked());
  description.buffer = buffer;
  image = bench.createImage(format.openCl, description, 0);
}

cl_program ImageAccess::programFor(const ImageKind& kind, const std::string& section) {
  const char* axes = kind.axes() == 1 ? "x" : kind.axes() == 2 ? "xy" : "xyzw";
  const std::string options = "-D" + section + " -DIMAGE=" + kind.typeName + " -DAXES=" + axes +
                              (kind.depth ? " -DDEPTH" : "");
  ProgramHandle& program = programs[options];
  if (!program)
    program = bench.buildSource(accessSource, options);
  return program;
}

template <class Position, class... Sampler>
std::vector<Colour> ImageAccess::runRead(const std::string& section, const std::string& kernel,
                                         const DeviceImage& image,
                                         const std::vector<Position>& coordinates,
                                         const Sampler&... sampler) {
  const std::string suffix = image.format.functionSuffix();
  const auto results = bench.createBuffer(std::vector<ColourBits>(coordinates.size()));
  bench.run(programFor(image.kind, section), kernel + "_" + suffix, {coordinates.size(), 1, 1},
            image.image, bench.createBuffer(coordinates), results, sampler...);
  std::vector<Colour> colours;
  for (const ColourBits& bits : bench.readBuffer<ColourBits>(results))
    colours.push_back({fromBits(suffix, bits[0]), fromBits(suffix, bits[1]),
                       fromBits(suffix, bits[2]), fromBits(suffix, bits[3])});
  return colours;
}

std::vector<Colour> ImageAccess::read(const DeviceImage& image, const SamplerState& sampler,
                                      const std::vector<Coordinate>& coordinates) {
  return runRead("SAMPLED", "readAtFloat", image, coordinates,
                 bench.createSampler(sampler.normalized, sampler.addressing, sampler.filter));
}

std::vector<Colour> ImageAccess::read(const DeviceImage& image, const SamplerState& sampler,
                                      const std::vector<IntCoordinate>& coordinates) {
  return runRead("SAMPLED", "readAtInt", image, coordinates,
                 bench.createSampler(sampler.normalized, sampler.addressing, sampler.filter));
}

std::vector<Colour> ImageAccess::read(const DeviceImage& image,
                                      const std::vector<IntCoordinate>& coordinates) {
  return runRead("SAMPLERLESS", "read", image, coordinates);
}

void ImageAccess::write(const DeviceImage& image, const std::vector<IntCoordinate>& coordinates,
                        const std::vector<Colour>& colours) {
  const std::string suffix = image.format.functionSuffix();
  std::vector<cl_uint> bits;
  for (const Colour& colour : colours)
    for (double component : colour)
      bits.push_back(toBits(suffix, component));
  bench.run(programFor(image.kind, "WRITE"), "write_" + suffix, {coordinates.size(), 1, 1},
            image.image, bench.createBuffer(coordinates), bench.createBuffer(bits));
}

} // namespace host
