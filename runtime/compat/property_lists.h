#pragma once

#include "icd/dispatch.h"

#include <vector>

// Lists of names and values that end with 0.
namespace clmend {

/// With its end. Empty for a null list.
std::vector<cl_properties> copyOfList(const cl_properties* list);

/// What a list asks of a sampler.
struct SamplerState {
  cl_bool isNormalized = CL_TRUE;
  cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
  cl_filter_mode filter = CL_FILTER_NEAREST;

  /// Throws a Failure for a name that is unknown or repeated.
  static SamplerState of(const cl_sampler_properties* list);
};

} // namespace clmend
