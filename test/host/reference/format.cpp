#include "reference/format.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <string_view>

namespace host {
namespace {

struct Order {
  std::string name;
  std::string letters; ///< In memory order; in packed types, from the highest bits.
};

struct Type {
  std::string name;
  Encoding encoding;
  std::vector<unsigned> widths; ///< One for all channels, or one each in a packed type.
};

const std::map<cl_channel_order, Order> orders = {
    {CL_R, {"R", "r"}},
    {CL_A, {"A", "a"}},
    {CL_RG, {"RG", "rg"}},
    {CL_RA, {"RA", "ra"}},
    {CL_RGB, {"RGB", "rgb"}},
    {CL_RGBA, {"RGBA", "rgba"}},
    {CL_BGRA, {"BGRA", "bgra"}},
    {CL_ARGB, {"ARGB", "argb"}},
    {CL_ABGR, {"ABGR", "abgr"}},
    {CL_INTENSITY, {"INTENSITY", "i"}},
    {CL_LUMINANCE, {"LUMINANCE", "l"}},
    {CL_DEPTH, {"DEPTH", "r"}},
    {CL_sRGBA, {"sRGBA", "rgba"}},
    {CL_sBGRA, {"sBGRA", "bgra"}},
};

const std::map<cl_channel_type, Type> types = {
    {CL_SNORM_INT8, {"SNORM_INT8", Encoding::Snorm, {8}}},
    {CL_SNORM_INT16, {"SNORM_INT16", Encoding::Snorm, {16}}},
    {CL_UNORM_INT8, {"UNORM_INT8", Encoding::Unorm, {8}}},
    {CL_UNORM_INT16, {"UNORM_INT16", Encoding::Unorm, {16}}},
    {CL_UNORM_SHORT_565, {"UNORM_SHORT_565", Encoding::Unorm, {5, 6, 5}}},
    {CL_UNORM_SHORT_555, {"UNORM_SHORT_555", Encoding::Unorm, {5, 5, 5}}},
    {CL_UNORM_INT_101010, {"UNORM_INT_101010", Encoding::Unorm, {10, 10, 10}}},
    {CL_UNORM_INT_101010_2, {"UNORM_INT_101010_2", Encoding::Unorm, {10, 10, 10, 2}}},
    {CL_SIGNED_INT8, {"SIGNED_INT8", Encoding::Signed, {8}}},
    {CL_SIGNED_INT16, {"SIGNED_INT16", Encoding::Signed, {16}}},
    {CL_SIGNED_INT32, {"SIGNED_INT32", Encoding::Signed, {32}}},
    {CL_UNSIGNED_INT8, {"UNSIGNED_INT8", Encoding::Unsigned, {8}}},
    {CL_UNSIGNED_INT16, {"UNSIGNED_INT16", Encoding::Unsigned, {16}}},
    {CL_UNSIGNED_INT32, {"UNSIGNED_INT32", Encoding::Unsigned, {32}}},
    {CL_HALF_FLOAT, {"HALF_FLOAT", Encoding::Half, {16}}},
    {CL_FLOAT, {"FLOAT", Encoding::Float, {32}}},
};

/// The components of a colour that a read fills from the channel. A write takes the first.
std::vector<std::size_t> componentsOf(const Channel& channel) {
  if (channel.letter == 'i')
    return {0, 1, 2, 3};
  if (channel.letter == 'l')
    return {0, 1, 2};
  return {std::string_view("rgba").find(channel.letter)};
}

std::uint32_t bitsOf(const Channel& channel, const cl_uchar* pixel) {
  std::uint32_t bits = 0;
  for (unsigned i = 0, at = channel.offset; i < channel.width; ++i, ++at)
    bits |= (pixel[at / 8] >> at % 8 & 1u) << i;
  return bits;
}

bool isSigned(const Channel& channel) {
  return channel.encoding == Encoding::Snorm || channel.encoding == Encoding::Signed;
}

double largestInteger(const Channel& channel) {
  return std::exp2(channel.width - isSigned(channel)) - 1;
}

double integerOf(const Channel& channel, std::uint32_t bits) {
  return bits > largestInteger(channel) ? bits - std::exp2(channel.width) : bits;
}

double halfValue(std::uint32_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                           : exponent == 0 ? std::ldexp(fraction, -24)
                                           : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15 ? -magnitude : magnitude;
}

double fromSrgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

double toSrgb(double value) {
  return value < 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

double valueOf(const Channel& channel, std::uint32_t bits) {
  switch (channel.encoding) {
  case Encoding::Snorm:
  case Encoding::Unorm:
    return std::max(integerOf(channel, bits) / largestInteger(channel), -1.0);
  case Encoding::Srgb:
    return fromSrgb(bits / largestInteger(channel));
  case Encoding::Half:
    return halfValue(bits);
  case Encoding::Float:
    return std::bit_cast<float>(bits);
  default:
    return integerOf(channel, bits);
  }
}

bool channelStores(const Channel& channel, double value, std::uint32_t bits) {
  constexpr double allowedSteps = 0.6;
  const double largest = largestInteger(channel);
  const double stored = valueOf(channel, bits);
  const double saturated =
      std::isnan(value) ? 0 : std::clamp(value, isSigned(channel) ? -1.0 : 0.0, 1.0);
  switch (channel.encoding) {
  case Encoding::Snorm:
  case Encoding::Unorm:
    return std::abs(stored - saturated) * largest <= allowedSteps;
  case Encoding::Srgb:
    return std::abs(bits - toSrgb(saturated) * largest) <= allowedSteps;
  case Encoding::Signed:
  case Encoding::Unsigned:
    return stored == std::clamp(value, isSigned(channel) ? -largest - 1 : 0, largest);
  default:
    if (std::isnan(value))
      return std::isnan(stored);
    if (channel.encoding == Encoding::Float || stored == value)
      return stored == value;
    // A half may round to nearest or toward zero.
    const double spacing = std::ldexp(1, std::max(std::ilogb(value), -14) - 10);
    const double error = std::abs(stored - value);
    return error <= spacing / 2 || (error < spacing && std::abs(stored) < std::abs(value));
  }
}

} // namespace

std::optional<Format> Format::from(cl_image_format format) {
  if (!orders.contains(format.image_channel_order) ||
      !types.contains(format.image_channel_data_type))
    return std::nullopt;
  const Order& order = orders.at(format.image_channel_order);
  const Type& type = types.at(format.image_channel_data_type);
  const bool packed = type.widths.size() > 1;
  const std::size_t count = order.letters.size();
  if (packed && type.widths.size() != count)
    return std::nullopt;

  Format result{format, order.name + "/" + type.name, 0, {}};
  unsigned offset = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t position = packed ? count - 1 - i : i;
    const char letter = order.letters[position];
    const unsigned width = type.widths[packed ? position : 0];
    const bool srgb = order.name.starts_with('s') && letter != 'a';
    result.channels.push_back({letter, srgb ? Encoding::Srgb : type.encoding, offset, width});
    offset += width;
  }
  result.pixelSize = (offset + 7) / 8;
  return result;
}

std::string Format::functionSuffix() const {
  const Encoding encoding = channels.front().encoding;
  return encoding == Encoding::Signed ? "i" : encoding == Encoding::Unsigned ? "ui" : "f";
}

Colour Format::decode(const cl_uchar* pixel) const {
  Colour colour{0, 0, 0, 1};
  for (const Channel& channel : channels)
    for (std::size_t component : componentsOf(channel))
      colour[component] = valueOf(channel, bitsOf(channel, pixel));
  return colour;
}

Colour Format::border() const { return decode(Bytes(pixelSize).data()); }

double Format::step() const {
  double step = 0;
  for (const Channel& channel : channels)
    if (channel.encoding == Encoding::Snorm || channel.encoding == Encoding::Unorm ||
        channel.encoding == Encoding::Srgb)
      step = std::max(step, 1 / largestInteger(channel));
  return step;
}

bool Format::stores(const Colour& colour, const cl_uchar* pixel) const {
  return std::ranges::all_of(channels, [&](const Channel& channel) {
    return channelStores(channel, colour[componentsOf(channel).front()], bitsOf(channel, pixel));
  });
}

void Format::randomize(cl_uchar* pixel, std::mt19937& random) const {
  for (std::size_t i = 0; i < pixelSize; ++i)
    pixel[i] = static_cast<cl_uchar>(random());
  for (const Channel& channel : channels)
    if (channel.encoding == Encoding::Half || channel.encoding == Encoding::Float) {
      // Keeps the sign and moves the exponent close to that of 1.
      cl_uchar& highest = pixel[(channel.offset + channel.width) / 8 - 1];
      highest = (highest & 0x80) | (0x3e + highest % 4);
    }
}

} // namespace host
