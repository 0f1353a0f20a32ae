// Segments a synthetic scan with OpenCL images and checks the result against the host's.
#include "device.hpp"
#include "picture.hpp"
#include "reference.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

constexpr float allowedDifference = 1e-3f;

struct Options {
  std::string kernelPath;
  std::string picturePath;
  int size = 64;
  levelset::Parameters parameters;
};

bool segmentAndCheck(const Options& options) {
  using namespace levelset;
  const Device device(options.kernelPath);
  std::cout << "device: " << device.name() << std::endl;

  const Volume scan = makeSyntheticScan(options.size);
  const auto [levels, kernelTime] = device.segment(scan, options.parameters);
  const Volume reference = segmentOnHost(scan, options.parameters);
  const float difference = largestDifference(levels, reference);
  std::cout << "kernel time: " << kernelTime.count() << " ms for " << options.parameters.iterations
            << " iterations\n"
            << "segmented voxels: " << countSegmented(levels) << " of " << levels.voxels.size()
            << " (reference: " << countSegmented(reference) << ")\n"
            << "largest difference: " << difference << '\n';

  if (!options.picturePath.empty()) {
    savePicture(options.picturePath, scan, levels);
    std::cout << "picture: " << options.picturePath << '\n';
  }
  const bool matches = difference <= allowedDifference;
  std::cout << (matches ? "matches" : "DIFFERS FROM") << " the CPU reference\n";
  return matches;
}

} // namespace

int main(int argc, char** argv) try {
  Options options;
  CLI::App app("Level-set segmentation of a synthetic volume, on OpenCL 3D images");
  app.option_defaults()->always_capture_default();
  app.add_option("--kernel", options.kernelPath, "OpenCL C to use in place of the built-in source");
  app.add_option("--size", options.size, "Voxels along each axis")->check(CLI::Range(8, 1024));
  app.add_option("--iterations", options.parameters.iterations, "Steps of the front")
      ->check(CLI::NonNegativeNumber);
  app.add_option("--picture", options.picturePath, "Save the middle slice as this PNG file");
  CLI11_PARSE(app, argc, argv);
  return segmentAndCheck(options) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "level-set: " << error.what() << '\n';
  return 1;
}
