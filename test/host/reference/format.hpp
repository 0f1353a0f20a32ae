// Image formats as the OpenCL specification defines them, in double precision.
#pragma once

#include "support/opencl.hpp"

#include <optional>
#include <random>

namespace host {

using Colour = std::array<double, 4>;

enum class Encoding { Snorm, Unorm, Srgb, Signed, Unsigned, Half, Float };

/// The bits of one channel, counted from the lowest bit of a little-endian pixel.
struct Channel {
  char letter; ///< One of "rgba", or 'i' for intensity, or 'l' for luminance.
  Encoding encoding;
  unsigned offset;
  unsigned width;
};

struct Format {
  /// Empty for a format that the reference does not know.
  static std::optional<Format> from(cl_image_format format);

  /// The end of the read_image and write_image functions' names: "f", "i" or "ui".
  std::string functionSuffix() const;
  Colour decode(const cl_uchar* pixel) const;
  Colour border() const;
  /// The largest distance between neighbouring normalized values; 0 for other types.
  double step() const;
  /// Whether writing `colour` may leave these bytes.
  bool stores(const Colour& colour, const cl_uchar* pixel) const;
  /// Any bits, except that floats stay normal, which keeps filtering comparable.
  void randomize(cl_uchar* pixel, std::mt19937& random) const;

  cl_image_format openCl;
  std::string name;
  std::size_t pixelSize;
  std::vector<Channel> channels;
};

} // namespace host
