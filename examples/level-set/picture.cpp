#include "picture.hpp"

// Compiled in, so that the installed demo needs no libstb.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <stdexcept>

namespace levelset {
namespace {

using Colour = std::array<std::uint8_t, 3>;

constexpr int smallestSide = 512;
constexpr Colour contourColour{255, 64, 32};

/// Interpolates within a slice, so that the contour is smoother than the voxels.
float interpolate(const Volume& levels, float x, float y, int z) {
  const int left = static_cast<int>(std::floor(x));
  const int top = static_cast<int>(std::floor(y));
  auto alongRow = [&](int row) {
    return std::lerp(levels.clampedAt(left, row, z), levels.clampedAt(left + 1, row, z), x - left);
  };
  return std::lerp(alongRow(top), alongRow(top + 1), y - top);
}

Colour grey(float intensity) {
  const auto value = static_cast<std::uint8_t>(255 * std::clamp(intensity, 0.0f, 1.0f));
  return {value, value, value};
}

} // namespace

void savePicture(const std::string& path, const Volume& scan, const Volume& levels) {
  const int scale = (smallestSide + scan.size - 1) / scan.size;
  const int side = scale * scan.size;
  const int slice = scan.size / 2;
  auto inside = [&](int x, int y) {
    return interpolate(levels, (x + 0.5f) / scale - 0.5f, (y + 0.5f) / scale - 0.5f, slice) < 0;
  };

  std::vector<Colour> pixels;
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x) {
      const bool onContour =
          inside(x - 1, y) != inside(x + 1, y) || inside(x, y - 1) != inside(x, y + 1);
      pixels.push_back(onContour ? contourColour
                                 : grey(scan.clampedAt(x / scale, y / scale, slice)));
    }

  constexpr int channels = sizeof(Colour);
  if (!stbi_write_png(path.c_str(), side, side, channels, pixels.data(), side * channels))
    throw std::runtime_error("cannot write " + path);
}

} // namespace levelset
