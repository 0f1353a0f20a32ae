#include "reference.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace levelset {
namespace {

using Index = std::array<int, 3>;

/// Must equal FLAT_GRADIENT in the kernel.
constexpr float flatGradient = 0.01f;

/// Finite differences of the level set around one voxel.
class Stencil {
public:
  Stencil(const Volume& levels, Index voxel) : levels(levels), voxel(voxel) {
    const float centre = levelAt(voxel);
    for (int axis = 0; axis < 3; ++axis) {
      behind[axis] = centre - levelAt(moved(voxel, axis, -1));
      ahead[axis] = levelAt(moved(voxel, axis, 1)) - centre;
    }
  }

  float curvatureFlow() const {
    float flow = 0;
    float squaredGradient = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const int other = (axis + 1) % 3;
      flow += second(axis) * first(other) * first(other) +
              second(other) * first(axis) * first(axis) -
              2 * first(axis) * first(other) * mixed(axis, other);
      squaredGradient += first(axis) * first(axis);
    }
    return flow / (squaredGradient + flatGradient);
  }

  float upwindSlope(float speed) const {
    const float direction = speed > 0 ? 1.0f : -1.0f;
    float squaredSlope = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float slope = std::max({direction * behind[axis], -direction * ahead[axis], 0.0f});
      squaredSlope += slope * slope;
    }
    return std::sqrt(squaredSlope);
  }

private:
  static Index moved(Index index, int axis, int step) {
    index[axis] += step;
    return index;
  }

  float levelAt(Index index) const { return levels.clampedAt(index[0], index[1], index[2]); }
  float first(int axis) const { return 0.5f * (ahead[axis] + behind[axis]); }
  float second(int axis) const { return ahead[axis] - behind[axis]; }

  float mixed(int axis, int other) const {
    auto corner = [&](int step, int otherStep) {
      return levelAt(moved(moved(voxel, axis, step), other, otherStep));
    };
    return 0.25f * (corner(1, 1) - corner(1, -1) - corner(-1, 1) + corner(-1, -1));
  }

  const Volume& levels;
  Index voxel;
  std::array<float, 3> behind{};
  std::array<float, 3> ahead{};
};

template <class LevelOf>
void fill(Volume& levels, float band, LevelOf levelOf) {
  for (int z = 0; z < levels.size; ++z)
    for (int y = 0; y < levels.size; ++y)
      for (int x = 0; x < levels.size; ++x)
        levels.at(x, y, z) = std::clamp(levelOf(x, y, z), -band, band);
}

} // namespace

Volume segmentOnHost(const Volume& scan, const Parameters& parameters) {
  Volume levels(scan.size);
  const float middle = 0.5f * scan.size;
  fill(levels, parameters.band, [&](int x, int y, int z) {
    return std::hypot(x - middle, y - middle, z - middle) - parameters.seedFraction * scan.size;
  });

  Volume nextLevels(scan.size);
  for (int iteration = 0; iteration < parameters.iterations; ++iteration) {
    fill(nextLevels, parameters.band, [&](int x, int y, int z) {
      const Stencil stencil(levels, {x, y, z});
      const float deviation = std::abs(scan.clampedAt(x, y, z) - parameters.target);
      const float speed = std::max(1 - deviation / parameters.tolerance, -1.0f);
      const float change =
          parameters.smoothing * stencil.curvatureFlow() - speed * stencil.upwindSlope(speed);
      return levels.clampedAt(x, y, z) + parameters.timeStep * change;
    });
    std::swap(levels, nextLevels);
  }
  return levels;
}

} // namespace levelset
