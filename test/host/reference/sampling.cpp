#include "reference/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace host {
namespace {

struct Tap {
  std::optional<std::size_t> index; ///< Empty for the border.
  double weight;
};

/// The position along an axis, in pixels.
double unnormalize(const SamplerState& sampler, double coordinate, long size) {
  if (sampler.addressing == CL_ADDRESS_REPEAT)
    coordinate -= std::floor(coordinate);
  if (sampler.addressing == CL_ADDRESS_MIRRORED_REPEAT)
    coordinate = std::abs(coordinate - 2 * std::nearbyint(coordinate / 2));
  return sampler.normalized ? coordinate * size : coordinate;
}

std::optional<std::size_t> address(const SamplerState& sampler, long index, long size) {
  if (sampler.addressing == CL_ADDRESS_REPEAT)
    return (index + size) % size;
  if (sampler.addressing == CL_ADDRESS_CLAMP && (index < 0 || index >= size))
    return std::nullopt;
  return std::clamp(index, 0L, size - 1);
}

std::vector<Tap> tapsAlong(int axis, const HostImage& image, const SamplerState& sampler,
                           double coordinate) {
  const long size = image.size[axis];
  if (axis >= image.kind.dimensions) // A layer, or an unused axis of size 1.
    return {{std::clamp(std::lrint(coordinate), 0L, size - 1), 1}};
  const double position = unnormalize(sampler, coordinate, size) - (sampler.linear() ? 0.5 : 0);
  const long first = std::lrint(std::floor(position));
  if (!sampler.linear())
    return {{address(sampler, first, size), 1}};
  const double weight = position - first;
  return {{address(sampler, first, size), 1 - weight}, {address(sampler, first + 1, size), weight}};
}

double toleranceFor(const Format& format, const SamplerState& sampler, double largestTap) {
  if (sampler.linear()) // What the Khronos conformance tests allow.
    return largestTap / 128 + format.step();
  if (format.step() == 0)
    return 0;
  // Half a step of sRGB is about this fraction of the value, or that much near black.
  if (format.channels.front().encoding == Encoding::Srgb)
    return std::max(largestTap * 0.0044, 0.00015);
  return largestTap * 1.5 * std::exp2(-23);
}

} // namespace

std::string SamplerState::summary() const {
  static const std::map<cl_addressing_mode, std::string> names = {
      {CL_ADDRESS_NONE, "none"},
      {CL_ADDRESS_CLAMP_TO_EDGE, "clamp to edge"},
      {CL_ADDRESS_CLAMP, "clamp"},
      {CL_ADDRESS_REPEAT, "repeat"},
      {CL_ADDRESS_MIRRORED_REPEAT, "mirrored repeat"}};
  return (normalized ? "normalized, " : "unnormalized, ") + names.at(addressing) +
         (linear() ? ", linear" : ", nearest");
}

Sample sample(const HostImage& image, const SamplerState& sampler, const Coordinate& coordinate) {
  Sample result{};
  for (const Tap& x : tapsAlong(0, image, sampler, coordinate[0]))
    for (const Tap& y : tapsAlong(1, image, sampler, coordinate[1]))
      for (const Tap& z : tapsAlong(2, image, sampler, coordinate[2])) {
        const Colour tap = x.index && y.index && z.index
                               ? image.format.decode(image.pixel({*x.index, *y.index, *z.index}))
                               : image.format.border();
        for (std::size_t i = 0; i < tap.size(); ++i) {
          result.colour[i] += x.weight * y.weight * z.weight * tap[i];
          result.tolerance[i] =
              std::max(result.tolerance[i], toleranceFor(image.format, sampler, std::abs(tap[i])));
        }
      }
  return result;
}

} // namespace host
