// The calls that create images and ask about them.
#include "device/device.h"
#include "icd/info.h"
#include "images/calls.h"
#include "images/creation.h"

#include <algorithm>

namespace clmend {
namespace {

/// Emulates the image or leaves it to `byDriver`, which takes the status pointer.
template <typename ByDriver>
cl_mem createEither(const ImageRequest& request, cl_int* status, ByDriver byDriver) {
  return guarded(status,
                 [&] { return needsEmulation(request) ? createImage(request) : create(byDriver); });
}

/// OpenCL 1.1 has no descriptor, and calls every fault in one a bad size.
template <typename ByDriver>
cl_mem createByOldCall(const ImageRequest& request, cl_int* status, ByDriver byDriver) {
  return guarded(status, [&] {
    if (!needsEmulation(request))
      return create(byDriver);
    try {
      return createImage(request);
    } catch (const Failure& failure) {
      require(failure.code != CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE);
      throw;
    }
  });
}

cl_int getImageInfo(const Image& image, cl_image_info name, const Reply& reply) {
  const auto isType = [&](auto... types) { return ((image.type == cl_uint(types)) || ...); };
  const Extent& extent = image.grid.extent;
  switch (name) {
  case CL_IMAGE_FORMAT:
    return reply.value<cl_image_format>(image.format.format);
  case CL_IMAGE_ELEMENT_SIZE:
    return reply.value<size_t>(image.grid.pixelSize);
  case CL_IMAGE_ROW_PITCH:
    return reply.value<size_t>(image.hostRowPitch);
  case CL_IMAGE_SLICE_PITCH:
    return reply.value<size_t>(image.hostSlicePitch());
  case CL_IMAGE_WIDTH:
    return reply.value<size_t>(extent[0]);
  case CL_IMAGE_HEIGHT:
    return reply.value<size_t>(
        isType(CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D)
            ? extent[1]
            : 0);
  case CL_IMAGE_DEPTH:
    return reply.value<size_t>(isType(CL_MEM_OBJECT_IMAGE3D) ? extent[2] : 0);
  case CL_IMAGE_ARRAY_SIZE:
    return reply.value<size_t>(isType(CL_MEM_OBJECT_IMAGE1D_ARRAY)   ? extent[1]
                               : isType(CL_MEM_OBJECT_IMAGE2D_ARRAY) ? extent[2]
                                                                     : 0);
  case CL_IMAGE_BUFFER:
    return reply.value<cl_mem>(image.parent);
  case CL_IMAGE_NUM_MIP_LEVELS:
  case CL_IMAGE_NUM_SAMPLES:
    return reply.value<cl_uint>(0);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int getMemObjectInfo(const Image& image, cl_mem_info name, const Reply& reply) {
  switch (name) {
  case CL_MEM_TYPE:
    return reply.value<cl_mem_object_type>(image.type);
  case CL_MEM_SIZE:
    return reply.value<size_t>(image.grid.size());
  case CL_MEM_OFFSET:
    return reply.value<size_t>(0);
  case CL_MEM_ASSOCIATED_MEMOBJECT:
    return reply.value<cl_mem>(image.parent);
  case CL_MEM_PROPERTIES:
    return reply.list(image.properties);
  default:
    return reply.from(driver().clGetMemObjectInfo, image.buffer, name);
  }
}

cl_int getSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                cl_uint capacity, cl_image_format* formats, cl_uint* count) {
  if (!suppliesImages())
    return driver().clGetSupportedImageFormats(context, flags, type, capacity, formats, count);
  return guarded([&] {
    const std::vector<cl_image_format> all = supportedFormats(context, flags, type);
    require(capacity > 0 || !formats, CL_INVALID_VALUE);
    if (formats)
      std::copy_n(all.begin(), std::min<size_t>(capacity, all.size()), formats);
    if (count)
      *count = static_cast<cl_uint>(all.size());
  });
}

void installCreation(cl_icd_dispatch& calls) {
  calls.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* description, void* pointer, cl_int* status) {
    return createEither({context, flags, format, description, pointer}, status, [&](cl_int* code) {
      return driver().clCreateImage(context, flags, format, description, pointer, code);
    });
  };
  calls.clCreateImageWithProperties = [](cl_context context, const cl_mem_properties* properties,
                                         cl_mem_flags flags, const cl_image_format* format,
                                         const cl_image_desc* description, void* pointer,
                                         cl_int* status) {
    return createEither({context, flags, format, description, pointer, properties}, status,
                        [&](cl_int* code) {
                          return driver().clCreateImageWithProperties(
                              context, properties, flags, format, description, pointer, code);
                        });
  };
  calls.clCreateImage2D = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                             size_t width, size_t height, size_t pitch, void* pointer,
                             cl_int* status) {
    const cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, pitch, 0, 0, 0, {}};
    return createByOldCall({context, flags, format, &description, pointer}, status,
                           [&](cl_int* code) {
                             return driver().clCreateImage2D(context, flags, format, width, height,
                                                             pitch, pointer, code);
                           });
  };
  calls.clCreateImage3D = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                             size_t width, size_t height, size_t depth, size_t rowPitch,
                             size_t slicePitch, void* pointer, cl_int* status) {
    // This call alone wants a depth above 1.
    const cl_image_desc description{CL_MEM_OBJECT_IMAGE3D,
                                    width,
                                    height,
                                    depth > 1 ? depth : 0,
                                    0,
                                    rowPitch,
                                    slicePitch,
                                    0,
                                    0,
                                    {}};
    return createByOldCall(
        {context, flags, format, &description, pointer}, status, [&](cl_int* code) {
          return driver().clCreateImage3D(context, flags, format, width, height, depth, rowPitch,
                                          slicePitch, pointer, code);
        });
  };
}

} // namespace

void installImageCalls(cl_icd_dispatch& calls) {
  installCreation(calls);
  calls.clRetainMemObject = retainMemory;
  calls.clReleaseMemObject = releaseMemory;
  calls.clGetSupportedImageFormats = getSupportedImageFormats;
  calls.clGetImageInfo = [](cl_mem memory, cl_image_info name, size_t size, void* value,
                            size_t* needed) {
    const Reply reply{size, value, needed};
    const auto image = Images::get().find(memory);
    if (image)
      return getImageInfo(*image, name, reply);
    return isDriversImage(memory) ? reply.from(driver().clGetImageInfo, memory, name)
                                  : CL_INVALID_MEM_OBJECT;
  };
  calls.clGetMemObjectInfo = [](cl_mem memory, cl_mem_info name, size_t size, void* value,
                                size_t* needed) {
    const Reply reply{size, value, needed};
    const auto image = Images::get().find(memory);
    return image ? getMemObjectInfo(*image, name, reply)
                 : reply.from(driver().clGetMemObjectInfo, memory, name);
  };
}

} // namespace clmend
