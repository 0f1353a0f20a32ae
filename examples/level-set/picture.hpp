// A picture of a segmentation.
#pragma once

#include "volume.hpp"

#include <string>

namespace levelset {

/// Saves the scan's middle slice, enlarged, with the region's contour, as a PNG. Throws on failure.
void savePicture(const std::string& path, const Volume& scan, const Volume& levels);

} // namespace levelset
