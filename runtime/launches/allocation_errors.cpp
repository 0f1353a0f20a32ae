// Says why a buffer or an image could not be made, where a limit of the device's is the cause.
#include "device/query.h"
#include "icd/info.h"
#include "launches/calls.h"
#include "launches/explanations.h"

namespace clmend {
namespace {

/// The calls as the host would have them without this file.
cl_icd_dispatch unexplained;

/// A context has whatever one of its devices has.
template <typename Value>
size_t largestAmongDevices(cl_context context, cl_device_info name) {
  size_t largest = 0;
  for (cl_device_id device : devicesOf(context))
    largest =
        std::max<size_t>(largest, askOrZero<Value>(unexplained.clGetDeviceInfo, device, name));
  return largest;
}

void explainBuffer(cl_context context, size_t size, cl_int status) {
  const size_t limit = largestAmongDevices<cl_ulong>(context, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  const std::string start = "cannot make a buffer of " + std::to_string(size) + " bytes: ";
  if (size == 0)
    explainError("empty buffer", status, start + "the least is 1");
  else if (size > limit)
    explainError("large buffer", status,
                 start + "CL_DEVICE_MAX_MEM_ALLOC_SIZE is " + std::to_string(limit));
  else
    explainError(
        "buffer", status,
        start + "too little is free of the device's " +
            std::to_string(largestAmongDevices<cl_ulong>(context, CL_DEVICE_GLOBAL_MEM_SIZE)));
}

void explainImage(cl_context context, const cl_image_desc& shape, cl_int status) {
  const auto compare = [&](const std::string& side, size_t size, cl_device_info name) {
    if (const size_t limit = largestAmongDevices<size_t>(context, name); size > limit)
      explainError("image " + side, status,
                   "cannot make an image whose " + side + " is " + std::to_string(size) +
                       ": the limit is " + std::to_string(limit));
  };
  const cl_mem_object_type type = shape.image_type;
  const bool isVolume = type == CL_MEM_OBJECT_IMAGE3D;
  compare("width", shape.image_width,
          isVolume                               ? CL_DEVICE_IMAGE3D_MAX_WIDTH
          : type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? CL_DEVICE_IMAGE_MAX_BUFFER_SIZE
                                                 : CL_DEVICE_IMAGE2D_MAX_WIDTH);
  if (isVolume || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
    compare("height", shape.image_height,
            isVolume ? CL_DEVICE_IMAGE3D_MAX_HEIGHT : CL_DEVICE_IMAGE2D_MAX_HEIGHT);
  if (isVolume)
    compare("depth", shape.image_depth, CL_DEVICE_IMAGE3D_MAX_DEPTH);
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
    compare("number of layers", shape.image_array_size, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
}

/// Calls `make(arguments..., status)`, which is for `size` bytes or else for an image of `shape`.
template <typename Make, typename... Arguments>
cl_mem allocate(size_t size, const cl_image_desc* shape, cl_int* status, Make make,
                cl_context context, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  cl_mem memory = make(context, arguments..., &code);
  if (shape && code != CL_SUCCESS && code != CL_INVALID_CONTEXT)
    guarded([&] { explainImage(context, *shape, code); });
  else if (!shape && (code == CL_INVALID_BUFFER_SIZE || code == CL_MEM_OBJECT_ALLOCATION_FAILURE))
    guarded([&] { explainBuffer(context, size, code); });
  if (status)
    *status = code;
  return memory;
}

} // namespace

void installAllocationErrors(cl_icd_dispatch& calls) {
  unexplained = calls;
  calls.clCreateBuffer = [](cl_context context, cl_mem_flags flags, size_t size, void* bytes,
                            cl_int* status) {
    return allocate(size, nullptr, status, unexplained.clCreateBuffer, context, flags, size, bytes);
  };
  calls.clCreateBufferWithProperties = [](cl_context context, const cl_mem_properties* properties,
                                          cl_mem_flags flags, size_t size, void* bytes,
                                          cl_int* status) {
    return allocate(size, nullptr, status, unexplained.clCreateBufferWithProperties, context,
                    properties, flags, size, bytes);
  };
  calls.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* shape, void* pixels, cl_int* status) {
    return allocate(0, shape, status, unexplained.clCreateImage, context, flags, format, shape,
                    pixels);
  };
  calls.clCreateImageWithProperties = [](cl_context context, const cl_mem_properties* properties,
                                         cl_mem_flags flags, const cl_image_format* format,
                                         const cl_image_desc* shape, void* pixels, cl_int* status) {
    return allocate(0, shape, status, unexplained.clCreateImageWithProperties, context, properties,
                    flags, format, shape, pixels);
  };
  calls.clCreateImage2D = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                             size_t width, size_t height, size_t pitch, void* pixels,
                             cl_int* status) {
    const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, 0, 0, 0, 0, {}};
    return allocate(0, &shape, status, unexplained.clCreateImage2D, context, flags, format, width,
                    height, pitch, pixels);
  };
  calls.clCreateImage3D = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                             size_t width, size_t height, size_t depth, size_t rowPitch,
                             size_t slicePitch, void* pixels, cl_int* status) {
    const cl_image_desc shape{CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, 0, 0, 0, 0, {}};
    return allocate(0, &shape, status, unexplained.clCreateImage3D, context, flags, format, width,
                    height, depth, rowPitch, slicePitch, pixels);
  };
}

} // namespace clmend
