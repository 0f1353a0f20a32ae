#include "reference/host_image.hpp"

#include <sstream>
#include <utility>

namespace host {

const std::vector<ImageKind>& imageKinds() {
  static const std::vector<ImageKind> kinds = {
      {.typeName = "image1d_t", .type = CL_MEM_OBJECT_IMAGE1D, .dimensions = 1},
      {.typeName = "image1d_buffer_t", .type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .dimensions = 1},
      {.typeName = "image1d_array_t",
       .type = CL_MEM_OBJECT_IMAGE1D_ARRAY,
       .dimensions = 1,
       .layered = true},
      {.typeName = "image2d_t", .type = CL_MEM_OBJECT_IMAGE2D, .dimensions = 2},
      {.typeName = "image2d_array_t",
       .type = CL_MEM_OBJECT_IMAGE2D_ARRAY,
       .dimensions = 2,
       .layered = true},
      {.typeName = "image3d_t", .type = CL_MEM_OBJECT_IMAGE3D, .dimensions = 3},
      {.typeName = "image2d_depth_t",
       .type = CL_MEM_OBJECT_IMAGE2D,
       .dimensions = 2,
       .depth = true},
      {.typeName = "image2d_array_depth_t",
       .type = CL_MEM_OBJECT_IMAGE2D_ARRAY,
       .dimensions = 2,
       .layered = true,
       .depth = true},
  };
  return kinds;
}

HostImage::HostImage(ImageKind imageKind, Format imageFormat, Extent extent, std::size_t rowPadding,
                     std::size_t slicePadding)
    : kind(std::move(imageKind)), format(std::move(imageFormat)), size(extent),
      rowPitch((size[0] + (kind.overBuffer() ? 0 : rowPadding)) * format.pixelSize) {
  for (int axis = kind.axes(); axis < 3; ++axis)
    size[axis] = 1;
  const std::size_t rows = kind.dimensions > 1 ? size[1] : 1;
  if (kind.layered || kind.dimensions == 3)
    slicePitch = rowPitch * (rows + slicePadding);
  bytes.resize(slicePitch != 0 ? slicePitch * size[kind.axes() - 1] : rowPitch * rows);
}

std::size_t HostImage::offsetOf(Extent position) const {
  const std::size_t secondPitch = kind.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? slicePitch : rowPitch;
  return position[0] * format.pixelSize + position[1] * secondPitch + position[2] * slicePitch;
}

std::vector<Extent> HostImage::positions() const {
  std::vector<Extent> all;
  for (std::size_t z = 0; z < size[2]; ++z)
    for (std::size_t y = 0; y < size[1]; ++y)
      for (std::size_t x = 0; x < size[0]; ++x)
        all.push_back({x, y, z});
  return all;
}

cl_image_desc HostImage::description() const {
  cl_image_desc description = describeImage(kind.type, size);
  description.image_row_pitch = kind.overBuffer() ? 0 : rowPitch;
  description.image_slice_pitch = slicePitch;
  return description;
}

std::string HostImage::summary() const {
  std::ostringstream text;
  text << kind.typeName << ' ' << format.name << ' ' << size[0] << 'x' << size[1] << 'x' << size[2]
       << ", pitches " << rowPitch << " and " << slicePitch;
  return text.str();
}

} // namespace host
