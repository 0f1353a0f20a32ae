// The segmentation in plain C++, to check a device against.
#pragma once

#include "parameters.hpp"
#include "volume.hpp"

namespace levelset {

/// Returns the level set, negative inside the region.
Volume segmentOnHost(const Volume& scan, const Parameters& parameters);

} // namespace levelset
