#include "images/image.h"

#include "icd/info.h"

namespace clmend {

cl_int retainMemory(cl_mem memory) {
  Images::get().retain(memory);
  return driver().clRetainMemObject(memory);
}

// Not in a destructor callback, because of the quirk late-destructor-callbacks.
cl_int releaseMemory(cl_mem memory) {
  const auto image = Images::get().find(memory);
  const bool isLast = image && Images::get().release(memory) == 0;
  const cl_int status = driver().clReleaseMemObject(memory);
  if (isLast && image->parent)
    releaseMemory(image->parent);
  return status;
}

std::optional<Shape> shapeOf(cl_mem_object_type type, const cl_image_format& format) {
  const bool isDepth = format.image_channel_order == CL_DEPTH;
  switch (type) {
  case CL_MEM_OBJECT_IMAGE1D:
    return Shape::Line;
  case CL_MEM_OBJECT_IMAGE1D_BUFFER:
    return Shape::LineBuffer;
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
    return Shape::LineArray;
  case CL_MEM_OBJECT_IMAGE2D:
    return isDepth ? Shape::Depth : Shape::Plane;
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
    return isDepth ? Shape::DepthArray : Shape::PlaneArray;
  case CL_MEM_OBJECT_IMAGE3D:
    return Shape::Volume;
  default:
    return std::nullopt;
  }
}

Shape Image::shape() const { return shapeOf(type, format.format).value_or(Shape::Plane); }

cl_uint8 Image::layout() const {
  const auto narrow = [](size_t value) { return static_cast<cl_uint>(value); };
  return {{narrow(grid.extent[0]), narrow(grid.extent[1]), narrow(grid.extent[2]),
           narrow(grid.rowPitch / grid.pixelSize), narrow(grid.slicePitch / grid.pixelSize), code,
           0, 0}};
}

size_t Image::hostSlicePitch() const {
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    return grid.rowPitch;
  return type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? grid.slicePitch : 0;
}

bool isDriversImage(cl_mem memory) {
  return askOrZero<cl_mem_object_type>(driver().clGetMemObjectInfo, memory, CL_MEM_TYPE) !=
         CL_MEM_OBJECT_BUFFER;
}

Image describeDriverImage(cl_mem image) {
  require(image, CL_INVALID_MEM_OBJECT);
  Image described;
  described.type = ask<cl_mem_object_type>(driver().clGetMemObjectInfo, image, CL_MEM_TYPE);
  require(shapeOf(described.type, {}).has_value(), CL_INVALID_MEM_OBJECT);

  const auto size = [&](cl_image_info name) {
    return std::max<size_t>(askOrZero<size_t>(driver().clGetImageInfo, image, name), 1);
  };
  const auto format = ask<cl_image_format>(driver().clGetImageInfo, image, CL_IMAGE_FORMAT);
  described.format = PixelFormat::describe(format).value_or(PixelFormat{format});
  described.flags = ask<cl_mem_flags>(driver().clGetMemObjectInfo, image, CL_MEM_FLAGS);
  described.code = described.format.code(false);
  const bool isLineArray = described.type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  const bool isPlaneArray = described.type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  described.grid =
      Grid::tight(size(CL_IMAGE_ELEMENT_SIZE),
                  {size(CL_IMAGE_WIDTH), size(isLineArray ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_HEIGHT),
                   size(isPlaneArray ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_DEPTH)});
  return described;
}

} // namespace clmend
