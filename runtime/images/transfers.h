#pragma once

#include "device/commands.h"
#include "images/image.h"

// The host's commands on emulated images, as commands on their buffers.
namespace clmend {

/// A region's corner in an image, which is the driver's own if it has no buffer.
struct ImagePlace {
  cl_mem handle;
  Image image;
  Extent origin;

  /// Throws the specification's Failure unless the region is whole and inside the image.
  static ImagePlace checked(cl_mem handle, const size_t* origin, const size_t* region);
};

struct HostPixels {
  void* pointer;
  size_t rowPitch;
  size_t slicePitch;
};

enum class Direction : std::uint8_t { FromImage, ToImage };

void transferPixels(Command& command, const ImagePlace& place, const Extent& region,
                    Direction direction, const HostPixels& host, cl_bool isBlocking);

void copyWithBuffer(Command& command, const ImagePlace& place, const Extent& region,
                    Direction direction, cl_mem buffer, size_t offset);

/// Either image may be the driver's.
void copyPixels(Command& command, const ImagePlace& from, const ImagePlace& to,
                const Extent& region);

void fillPixels(Command& command, const ImagePlace& place, const Extent& region,
                const void* colour);

void* mapPixels(Command& command, const ImagePlace& place, const Extent& region, cl_map_flags flags,
                cl_bool isBlocking);

} // namespace clmend
