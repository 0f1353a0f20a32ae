// Reads and writes any kind of image from a kernel, at given coordinates.
#pragma once

#include "reference/sampling.hpp"
#include "support/workbench.hpp"

#include <map>

namespace host {

using IntCoordinate = std::array<cl_int, 4>;

/// A host image's counterpart on the device.
struct DeviceImage {
  /// `flags` holds CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR; `bytes` is laid out as `layout` is.
  DeviceImage(const Workbench& bench, const HostImage& layout, cl_mem_flags flags, cl_uchar* bytes);

  ImageKind kind;
  Format format;
  MemoryHandle buffer; ///< Only under a 1D buffer image.
  MemoryHandle image;
};

/// Builds one program for each kind of image, at its first use.
class ImageAccess {
public:
  explicit ImageAccess(const Workbench& bench) : bench(bench) {}

  std::vector<Colour> read(const DeviceImage& image, const SamplerState& sampler,
                           const std::vector<Coordinate>& coordinates);
  std::vector<Colour> read(const DeviceImage& image, const SamplerState& sampler,
                           const std::vector<IntCoordinate>& coordinates);
  std::vector<Colour> read(const DeviceImage& image, const std::vector<IntCoordinate>& coordinates);
  void write(const DeviceImage& image, const std::vector<IntCoordinate>& coordinates,
             const std::vector<Colour>& colours);

private:
  cl_program programFor(const ImageKind& kind, const std::string& section);

  template <class Position, class... Sampler>
  std::vector<Colour> runRead(const std::string& section, const std::string& kernel,
                              const DeviceImage& image, const std::vector<Position>& coordinates,
                              const Sampler&... sampler);

  const Workbench& bench;
  std::map<std::string, ProgramHandle> programs;
};

} // namespace host
