// An image in host memory, with pitches.
#pragma once

#include "reference/format.hpp"

namespace host {

struct ImageKind {
  std::string typeName; ///< In OpenCL C.
  cl_mem_object_type type;
  int dimensions; ///< Without the layer, which is the next axis.
  bool layered = false;
  bool depth = false;

  int axes() const { return dimensions + layered; }
  bool overBuffer() const { return type == CL_MEM_OBJECT_IMAGE1D_BUFFER; }
};

const std::vector<ImageKind>& imageKinds();

struct HostImage {
  /// Rows are padded by that many pixels and slices by that many rows, where the kind has them.
  HostImage(ImageKind kind, Format format, Extent size, std::size_t rowPadding = 0,
            std::size_t slicePadding = 0);

  std::size_t offsetOf(Extent position) const;
  cl_uchar* pixel(Extent position) { return &bytes[offsetOf(position)]; }
  const cl_uchar* pixel(Extent position) const { return &bytes[offsetOf(position)]; }
  /// Every pixel's position, in memory order.
  std::vector<Extent> positions() const;
  /// Holds the pitches, so it goes with a host pointer.
  cl_image_desc description() const;
  std::string summary() const;

  ImageKind kind;
  Format format;
  Extent size;
  std::size_t rowPitch;
  std::size_t slicePitch = 0; ///< 0 where there are no slices or layers.
  Bytes bytes;
};

} // namespace host
