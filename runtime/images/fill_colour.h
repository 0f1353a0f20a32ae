#pragma once

#include "model/pixel_format.h"

namespace clmend {

/// The bytes of one pixel of clEnqueueFillImage's colour, converted as a kernel's write is.
std::vector<std::uint8_t> encodeFillColour(const PixelFormat& format, const void* colour);

} // namespace clmend
