#include "volume.hpp"

#include <cmath>
#include <limits>
#include <random>

namespace levelset {
namespace {

constexpr float tissueIntensity = 0.7f;
constexpr float backgroundIntensity = 0.25f;
constexpr float noiseAmplitude = 0.2f;

/// Coordinates run from -0.5 to 0.5.
bool isTissue(float x, float y, float z) {
  const float organRadius = 0.27f + 0.08f * std::cos(5 * std::atan2(y, x));
  const bool inOrgan = std::hypot(x, y, 1.3f * z) < organRadius;
  const bool inDistractor = std::hypot(x - 0.37f, y - 0.37f, z) < 0.08f;
  return inOrgan || inDistractor;
}

/// The standard distributions differ between libraries; the engine does not.
float triangularNoise(std::mt19937& random) {
  auto uniform = [&] { return static_cast<float>(random() >> 8) / (1 << 24); };
  return uniform() + uniform() - 1;
}

} // namespace

Volume makeSyntheticScan(int size) {
  Volume scan(size);
  std::mt19937 random(1);
  auto centred = [size](int index) { return static_cast<float>(index) / size - 0.5f; };
  for (int z = 0; z < size; ++z)
    for (int y = 0; y < size; ++y)
      for (int x = 0; x < size; ++x) {
        const bool tissue = isTissue(centred(x), centred(y), centred(z));
        scan.at(x, y, z) = (tissue ? tissueIntensity : backgroundIntensity) +
                           noiseAmplitude * triangularNoise(random);
      }
  return scan;
}

float largestDifference(const Volume& first, const Volume& second) {
  float largest = 0;
  for (std::size_t i = 0; i < first.voxels.size(); ++i) {
    const float difference = std::abs(first.voxels[i] - second.voxels[i]);
    if (std::isnan(difference))
      return std::numeric_limits<float>::infinity();
    largest = std::max(largest, difference);
  }
  return largest;
}

std::size_t countSegmented(const Volume& levels) {
  return std::ranges::count_if(levels.voxels, [](float level) { return level < 0; });
}

} // namespace levelset
