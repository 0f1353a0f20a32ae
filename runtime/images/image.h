#pragma once

#include "icd/handle_table.h"
#include "model/pixel_format.h"

namespace clmend {

using Extent = std::array<size_t, 3>;

/// Pixels in rows and slices. The layers of a 1D array count as rows, those of a 2D array as
/// slices, just as the host's origins and regions count them.
struct Grid {
  size_t pixelSize = 0;
  Extent extent{};
  size_t rowPitch = 0;
  size_t slicePitch = 0;

  static Grid tight(size_t pixelSize, const Extent& extent) {
    return {pixelSize, extent, pixelSize * extent[0], pixelSize * extent[0] * extent[1]};
  }

  size_t size() const { return slicePitch * extent[2]; }
  size_t offsetOf(const Extent& at) const {
    return at[0] * pixelSize + at[1] * rowPitch + at[2] * slicePitch;
  }
  /// The bytes from the first pixel of a region to the end of its last.
  size_t span(const Extent& region) const {
    return offsetOf({region[0], region[1] - 1, region[2] - 1});
  }
  bool isContiguous(const Extent& region) const {
    return span(region) == pixelSize * region[0] * region[1] * region[2];
  }
};

/// An image that clmend keeps in a buffer. The host's handle is that buffer's.
struct Image {
  cl_mem buffer = nullptr;
  cl_mem_object_type type = 0;
  PixelFormat format;
  Grid grid;
  /// The row pitch that the host gave; only for a 1D array is it not the grid's.
  size_t hostRowPitch = 0;
  /// The buffer or image that it was made over, and holds a reference to.
  cl_mem parent = nullptr;
  cl_mem_flags flags = 0;
  /// The format as kernels see it.
  cl_uint code = 0;
  std::vector<cl_mem_properties> properties;

  Shape shape() const;
  /// The hidden argument that CLMEND_UNPACK_IMAGE in kernels/images/forms.cl unpacks.
  cl_uint8 layout() const;
  /// What CL_IMAGE_SLICE_PITCH and a mapping report.
  size_t hostSlicePitch() const;
};

using Images = HandleTable<cl_mem, const Image>;

/// clRetainMemObject and clReleaseMemObject, for any memory object.
cl_int retainMemory(cl_mem memory);
cl_int releaseMemory(cl_mem memory);

/// Nothing for a type that is no image.
std::optional<Shape> shapeOf(cl_mem_object_type type, const cl_image_format& format);

/// False for an emulated image, and for a buffer, which some drivers would take for an image.
bool isDriversImage(cl_mem memory);

/// One of the driver's own images, described as if it were in a tight buffer. Its format may be one
/// that clmend cannot decode, which `format.channels == 0` shows.
Image describeDriverImage(cl_mem image);

} // namespace clmend
