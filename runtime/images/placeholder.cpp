#include "images/placeholder.h"

#include "device/device.h"

namespace clmend {

cl_mem_flags fullestAccess(cl_context context, Shape shape) {
  return driverShapes(context, Access::WriteOnly)[indexOf(shape)] ? CL_MEM_READ_WRITE
                                                                  : CL_MEM_READ_ONLY;
}

Owned<cl_mem> createPlaceholder(cl_context context, Shape shape) {
  constexpr std::array<cl_mem_object_type, shapeNames.size()> types = {
      CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D_ARRAY,
      CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY,  CL_MEM_OBJECT_IMAGE3D,
      CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY};
  const bool isDepth = shape == Shape::Depth || shape == Shape::DepthArray;
  const cl_image_format format{cl_channel_order(isDepth ? CL_DEPTH : CL_RGBA), CL_FLOAT};
  Owned<cl_mem> buffer;
  if (shape == Shape::LineBuffer)
    buffer.reset(create(driver().clCreateBuffer, context, CL_MEM_READ_WRITE, 256, nullptr));
  const cl_image_desc description{types[indexOf(shape)], 2, 2, 2, 2, 0, 0, 0, 0, {buffer.get()}};
  return Owned<cl_mem>(create(driver().clCreateImage, context, fullestAccess(context, shape),
                              &format, &description, nullptr));
}

} // namespace clmend
