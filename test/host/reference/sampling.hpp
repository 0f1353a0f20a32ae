// Addressing and filtering as the OpenCL specification defines them.
#pragma once

#include "reference/host_image.hpp"

namespace host {

using Coordinate = std::array<float, 4>;

struct SamplerState {
  bool normalized = false;
  cl_addressing_mode addressing = CL_ADDRESS_NONE;
  cl_filter_mode filter = CL_FILTER_NEAREST;

  bool linear() const { return filter == CL_FILTER_LINEAR; }
  bool repeats() const {
    return addressing == CL_ADDRESS_REPEAT || addressing == CL_ADDRESS_MIRRORED_REPEAT;
  }
  std::string summary() const;
};

struct Sample {
  Colour colour;
  Colour tolerance; ///< How far a conforming device may be from each component.
};

Sample sample(const HostImage& image, const SamplerState& sampler, const Coordinate& coordinate);

} // namespace host
