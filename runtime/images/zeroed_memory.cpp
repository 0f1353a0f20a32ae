// The runtime's half of zero-memory: what the host allocates, and gives no contents, is zeroed.
#include "compat/platform.h"
#include "device/query.h"
#include "icd/info.h"
#include "icd/owned.h"
#include "icd/wrap.h"
#include "images/calls.h"

#include <algorithm>
#include <array>

namespace clmend {
namespace {

/// The host's own, which also know emulated images.
Api zeroingCalls;

/// A fill is allowed whatever the flags, and unlike CL_MEM_COPY_HOST_PTR it shows in no query. The
/// queue is not kept, for it would keep its context alive.
template <typename Fill>
void zeroNow(cl_context context, Fill fill) {
  const Owned<cl_command_queue> queue(
      create(driver().clCreateCommandQueue, context, devicesOf(context).at(0), 0));
  check(fill(queue.get()));
  check(driver().clFinish(queue.get()));
}

constexpr cl_uint4 zeros{};

/// Wider patterns are faster.
size_t patternSizeFor(size_t size) { return std::min(size & -size, sizeof zeros); }

cl_int zeroImage(cl_command_queue queue, cl_mem image, cl_mem_object_type type) {
  const auto sizeOf = [&](cl_image_info name) {
    return std::max<size_t>(ask<size_t>(zeroingCalls.clGetImageInfo, image, name), 1);
  };
  const std::array<size_t, 3> origin{};
  const std::array region{
      sizeOf(CL_IMAGE_WIDTH),
      sizeOf(type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_HEIGHT),
      sizeOf(type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_DEPTH)};
  const cl_int status = zeroingCalls.clEnqueueFillImage(queue, image, &zeros, origin.data(),
                                                        region.data(), 0, nullptr, nullptr);
  if (status != CL_INVALID_OPERATION)
    return status;
  // OpenCL 1.1 has no such fill, nor a flag that forbids a write.
  const std::vector<char> pixels(region[0] * region[1] * region[2] * sizeOf(CL_IMAGE_ELEMENT_SIZE));
  return zeroingCalls.clEnqueueWriteImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0,
                                          pixels.data(), 0, nullptr, nullptr);
}

cl_int zeroObject(cl_command_queue queue, cl_mem memory) {
  const auto type = ask<cl_mem_object_type>(zeroingCalls.clGetMemObjectInfo, memory, CL_MEM_TYPE);
  if (type != CL_MEM_OBJECT_BUFFER)
    return zeroImage(queue, memory, type);
  const auto size = ask<size_t>(zeroingCalls.clGetMemObjectInfo, memory, CL_MEM_SIZE);
  return zeroingCalls.clEnqueueFillBuffer(queue, memory, &zeros, patternSizeFor(size), 0, size, 0,
                                          nullptr, nullptr);
}

/// Whether an argument gives the new object its contents: the host's memory, a parent's, or an
/// import's.
template <typename Argument>
bool givesContents(Argument argument) {
  if constexpr (std::is_same_v<Argument, void*>)
    return argument;
  else if constexpr (std::is_same_v<Argument, const cl_image_desc*>)
    return argument->buffer;
  else if constexpr (std::is_same_v<Argument, const cl_mem_properties*>)
    return argument && *argument != 0;
  else
    return false;
}

constexpr auto createZeroed = [](auto next, auto... all) {
  const auto body = [&](cl_context context, auto... rest) {
    cl_mem memory = create(next, context, rest...);
    if ((givesContents(rest) || ...))
      return memory;
    const cl_int status = guarded([&] {
      zeroNow(context, [&](cl_command_queue queue) { return zeroObject(queue, memory); });
    });
    if (status != CL_SUCCESS)
      zeroingCalls.clReleaseMemObject(memory);
    check(status);
    return memory;
  };
  return guardedCall<cl_mem>(body, all...);
};

void* allocateZeroed(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  void* memory = zeroingCalls.clSVMAlloc(context, flags, size, alignment);
  const auto fill = [&](cl_command_queue queue) {
    return zeroingCalls.clEnqueueSVMMemFill(queue, memory, &zeros, 1, size, 0, nullptr, nullptr);
  };
  if (!memory || guarded([&] { zeroNow(context, fill); }) == CL_SUCCESS)
    return memory;
  zeroingCalls.clSVMFree(context, memory);
  return nullptr;
}

} // namespace

void installZeroedMemory(Api& calls) {
  zeroingCalls = calls;
  wrap<&Api::clCreateBuffer>(calls, createZeroed);
  wrap<&Api::clCreateBufferWithProperties>(calls, createZeroed);
  wrap<&Api::clCreateImage>(calls, createZeroed);
  wrap<&Api::clCreateImage2D>(calls, createZeroed);
  wrap<&Api::clCreateImage3D>(calls, createZeroed);
  wrap<&Api::clCreateImageWithProperties>(calls, createZeroed);
  calls.clSVMAlloc = allocateZeroed;
}

} // namespace clmend
