#pragma once

#include "device/commands.h"
#include "images/image.h"
#include "programs/program.h"

namespace clmend {

/// The format with four 32-bit channels that holds every colour of `format`. Each driver has it.
PixelFormat widenedFormat(const PixelFormat& format);

/// Builds the kernels that the two functions below launch. Throws a Failure, with a message.
std::shared_ptr<Build> buildConverter(cl_context context);

/// The pixels of one image in two tight buffers: in its own format, and in the widened one.
struct Conversion {
  PixelFormat format;
  Extent extent;
  cl_mem narrow;
  cl_mem wide;
};

void widenPixels(Command& command, Build& converter, const Conversion& conversion);
/// Leaves the bits of a pixel whose colour is still the same.
void narrowPixels(Command& command, Build& converter, const Conversion& conversion);

} // namespace clmend
