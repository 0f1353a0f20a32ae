// A cube of floats, and the synthetic scan that the example segments.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace levelset {

struct Volume {
  explicit Volume(int size) : size(size), voxels(static_cast<std::size_t>(size) * size * size) {}

  float& at(int x, int y, int z) { return voxels[indexOf(x, y, z)]; }

  /// Coordinates outside the cube read its nearest voxel.
  float clampedAt(int x, int y, int z) const {
    auto inside = [this](int index) { return std::clamp(index, 0, size - 1); };
    return voxels[indexOf(inside(x), inside(y), inside(z))];
  }

  int size;
  std::vector<float> voxels;

private:
  std::size_t indexOf(int x, int y, int z) const {
    return (static_cast<std::size_t>(z) * size + y) * size + x;
  }
};

/// A bright lobed organ, and an equally bright ball apart from it, in noise. The same on every run.
Volume makeSyntheticScan(int size);

/// Infinite if either volume holds a NaN.
float largestDifference(const Volume& first, const Volume& second);

/// The number of voxels inside the region of a level set.
std::size_t countSegmented(const Volume& levels);

} // namespace levelset
