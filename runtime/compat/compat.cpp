#include "compat/compat.h"

#include "icd/info.h"
#include "icd/user_events.h"
#include "model/profile.h"

namespace clmend {
namespace {

bool hasVersion12(cl_context context) {
  auto* device =
      askList<cl_device_id>(driver().clGetContextInfo, context, CL_CONTEXT_DEVICES).at(0);
  auto* platform = ask<cl_platform_id>(driver().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  return parseVersion(askText(driver().clGetPlatformInfo, platform, CL_PLATFORM_VERSION)) >= 120;
}

cl_mem createImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                   const cl_image_desc* shape, void* pixels) {
  if (hasVersion12(context))
    return create(driver().clCreateImage, context, flags, format, shape, pixels);
  if (shape->image_type == CL_MEM_OBJECT_IMAGE3D)
    return create(driver().clCreateImage3D, context, flags, format, shape->image_width,
                  shape->image_height, shape->image_depth, shape->image_row_pitch,
                  shape->image_slice_pitch, pixels);
  require(shape->image_type == CL_MEM_OBJECT_IMAGE2D && !shape->buffer,
          CL_INVALID_IMAGE_DESCRIPTOR);
  return create(driver().clCreateImage2D, context, flags, format, shape->image_width,
                shape->image_height, shape->image_row_pitch, pixels);
}

cl_int fillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternSize,
                  size_t offset, size_t size, cl_uint waitCount, const cl_event* waitList,
                  cl_event* event) {
  auto* context = ask<cl_context>(driver().clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
  if (hasVersion12(context))
    return driver().clEnqueueFillBuffer(queue, buffer, pattern, patternSize, offset, size,
                                        waitCount, waitList, event);
  std::vector<char> bytes(size);
  for (size_t at = 0; at < size; ++at)
    bytes[at] = static_cast<const char*>(pattern)[at % patternSize];
  Owned<cl_mem> filled(create(driver().clCreateBuffer, context,
                              CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size, bytes.data()));
  cl_event copied = nullptr;
  check(driver().clEnqueueCopyBuffer(queue, filled.get(), buffer, 0, offset, size, waitCount,
                                     waitList, &copied));
  Owned<cl_event> owner(copied);
  holdBehindUserEvents(context, copied, std::move(filled));
  if (event)
    *event = owner.release();
  return CL_SUCCESS;
}

cl_icd_dispatch makeCompat() {
  cl_icd_dispatch calls = driver();
  calls.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* shape, void* pixels, cl_int* status) {
    return guarded(status, [&] { return createImage(context, flags, format, shape, pixels); });
  };
  calls.clEnqueueFillBuffer = [](auto... arguments) {
    return guarded([&] { return fillBuffer(arguments...); });
  };
  calls.clGetKernelArgInfo = [](cl_kernel kernel, auto... question) {
    return guarded([&] {
      return hasVersion12(ask<cl_context>(driver().clGetKernelInfo, kernel, CL_KERNEL_CONTEXT))
                 ? driver().clGetKernelArgInfo(kernel, question...)
                 : CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
    });
  };
  return calls;
}

} // namespace

const cl_icd_dispatch& compat() {
  static const cl_icd_dispatch calls = makeCompat();
  return calls;
}

} // namespace clmend
