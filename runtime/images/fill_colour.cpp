#include "images/fill_colour.h"

#include <CL/cl_half.h>
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace clmend {
namespace {

cl_uint quantise(float value, float lowest, int steps) {
  const float bounded = std::isnan(value) ? 0 : std::clamp(value, lowest, 1.0F);
  return static_cast<cl_uint>(std::lrint(bounded * static_cast<float>(steps)));
}

float toSrgb(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

cl_uint encodeChannel(const PixelFormat& format, cl_uint bits, bool isAlpha) {
  const auto value = std::bit_cast<float>(bits);
  const auto whole = std::bit_cast<cl_int>(bits);
  switch (format.format.image_channel_data_type) {
  case CL_UNORM_INT8:
    return quantise(format.isSrgb && !isAlpha ? toSrgb(value) : value, 0, 255);
  case CL_UNORM_INT16:
    return quantise(value, 0, 65535);
  case CL_SNORM_INT8:
    return quantise(value, -128.0F / 127, 127);
  case CL_SNORM_INT16:
    return quantise(value, -32768.0F / 32767, 32767);
  case CL_SIGNED_INT8:
    return std::clamp(whole, -128, 127);
  case CL_SIGNED_INT16:
    return std::clamp(whole, -32768, 32767);
  case CL_UNSIGNED_INT8:
    return std::min(bits, 255U);
  case CL_UNSIGNED_INT16:
    return std::min(bits, 65535U);
  case CL_HALF_FLOAT:
    return cl_half_from_float(value, CL_HALF_RTE);
  default:
    return bits;
  }
}

std::optional<cl_uint> encodePacked(cl_channel_type type, const std::array<cl_uint, 4>& colour) {
  const auto part = [&](size_t component, int steps) {
    return quantise(std::bit_cast<float>(colour[component]), 0, steps);
  };
  switch (type) {
  case CL_UNORM_SHORT_565:
    return part(0, 31) << 11 | part(1, 63) << 5 | part(2, 31);
  case CL_UNORM_SHORT_555:
    return part(0, 31) << 10 | part(1, 31) << 5 | part(2, 31);
  case CL_UNORM_INT_101010:
    return part(0, 1023) << 20 | part(1, 1023) << 10 | part(2, 1023);
  case CL_UNORM_INT_101010_2:
    return part(0, 1023) << 22 | part(1, 1023) << 12 | part(2, 1023) << 2 | part(3, 3);
  default:
    return std::nullopt;
  }
}

} // namespace

std::vector<std::uint8_t> encodeFillColour(const PixelFormat& format, const void* colour) {
  std::array<cl_uint, 4> components{};
  std::memcpy(components.data(), colour, format.isDepth() ? sizeof(float) : sizeof components);

  static_assert(std::endian::native == std::endian::little);
  std::vector<std::uint8_t> pixel(format.size());
  for (size_t channel = 0; channel < format.channels; ++channel) {
    const size_t component = std::ranges::find(format.sources, channel) - format.sources.begin();
    const cl_uint bits =
        encodePacked(format.format.image_channel_data_type, components)
            .value_or(encodeChannel(format, components[component], component == 3));
    std::memcpy(&pixel[channel * format.channelSize], &bits, format.channelSize);
  }
  return pixel;
}

} // namespace clmend
