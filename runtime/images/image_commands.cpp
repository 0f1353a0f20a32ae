// The calls that enqueue work on images.
#include "images/calls.h"
#include "images/transfers.h"

#include <algorithm>

namespace clmend {
namespace {

template <typename... Handles>
bool anyEmulated(Handles... handles) {
  const auto isImage = [](auto handle) {
    if constexpr (std::is_same_v<decltype(handle), cl_mem>)
      return Images::get().find(handle) != nullptr;
    return false;
  };
  return (isImage(handles) || ...);
}

Extent extentOf(const size_t* region) { return {region[0], region[1], region[2]}; }

/// Checks the region, has `steps` enqueue the work, and gives the host an event of `type`.
template <typename Steps>
cl_int enqueue(Command command, cl_command_type type, cl_mem image, const size_t* origin,
               const size_t* region, Steps steps) {
  return guarded([&] {
    require(command.queue(), CL_INVALID_COMMAND_QUEUE);
    const ImagePlace place = ImagePlace::checked(image, origin, region);
    steps(command, place, extentOf(region));
    command.finish(type);
  });
}

template <auto call, Direction direction, cl_command_type type>
constexpr auto hostTransfer = [](cl_command_queue queue, cl_mem image, cl_bool isBlocking,
                                 const size_t* origin, const size_t* region, size_t rowPitch,
                                 size_t slicePitch, auto* pointer, auto... events) {
  if (isDriversImage(image))
    return (driver().*call)(queue, image, isBlocking, origin, region, rowPitch, slicePitch, pointer,
                            events...);
  return enqueue({queue, events...}, type, image, origin, region, [&](auto&&... where) {
    transferPixels(where..., direction, {const_cast<void*>(pointer), rowPitch, slicePitch},
                   isBlocking);
  });
};

void* mapImage(cl_command_queue queue, cl_mem image, cl_bool isBlocking, cl_map_flags flags,
               const size_t* origin, const size_t* region, size_t* rowPitch, size_t* slicePitch,
               cl_uint count, const cl_event* waits, cl_event* event, cl_int* status) {
  if (isDriversImage(image))
    return driver().clEnqueueMapImage(queue, image, isBlocking, flags, origin, region, rowPitch,
                                      slicePitch, count, waits, event, status);
  return guarded(status, [&] {
    void* pointer = nullptr;
    check(enqueue({queue, count, waits, event}, CL_COMMAND_MAP_IMAGE, image, origin, region,
                  [&](Command& command, const ImagePlace& place, const Extent& extent) {
                    require(rowPitch && (slicePitch || place.image.hostSlicePitch() == 0),
                            CL_INVALID_VALUE);
                    pointer = mapPixels(command, place, extent, flags, isBlocking);
                    *rowPitch = place.image.hostRowPitch;
                    if (slicePitch)
                      *slicePitch = place.image.hostSlicePitch();
                  }));
    return pointer;
  });
}

/// An emulated image is a buffer only to the driver.
template <auto call>
constexpr auto bufferOnly = [](auto... arguments) {
  using Result = decltype((driver().*call)(arguments...));
  if (!anyEmulated(arguments...))
    return (driver().*call)(arguments...);
  if constexpr (std::is_same_v<Result, cl_int>)
    return Result{CL_INVALID_MEM_OBJECT};
  else
    return guarded(std::get<cl_int*>(std::tuple(arguments...)),
                   []() -> Result { throw Failure{CL_INVALID_MEM_OBJECT}; });
};

void installBufferGuards(cl_icd_dispatch& calls) {
  using Calls = cl_icd_dispatch;
  calls.clCreateSubBuffer = bufferOnly<&Calls::clCreateSubBuffer>;
  calls.clEnqueueCopyBuffer = bufferOnly<&Calls::clEnqueueCopyBuffer>;
  calls.clEnqueueCopyBufferRect = bufferOnly<&Calls::clEnqueueCopyBufferRect>;
  calls.clEnqueueFillBuffer = bufferOnly<&Calls::clEnqueueFillBuffer>;
  calls.clEnqueueMapBuffer = bufferOnly<&Calls::clEnqueueMapBuffer>;
  calls.clEnqueueReadBuffer = bufferOnly<&Calls::clEnqueueReadBuffer>;
  calls.clEnqueueReadBufferRect = bufferOnly<&Calls::clEnqueueReadBufferRect>;
  calls.clEnqueueWriteBuffer = bufferOnly<&Calls::clEnqueueWriteBuffer>;
  calls.clEnqueueWriteBufferRect = bufferOnly<&Calls::clEnqueueWriteBufferRect>;
  calls.clEnqueueNativeKernel = [](cl_command_queue queue, auto function, void* arguments,
                                   size_t size, cl_uint count, const cl_mem* buffers,
                                   auto... rest) {
    if (buffers && std::any_of(buffers, buffers + count, anyEmulated<cl_mem>))
      return CL_INVALID_MEM_OBJECT;
    return driver().clEnqueueNativeKernel(queue, function, arguments, size, count, buffers,
                                          rest...);
  };
}

} // namespace

void installImageCommands(cl_icd_dispatch& calls) {
  installBufferGuards(calls);
  calls.clEnqueueMapImage = mapImage;
  calls.clEnqueueReadImage = hostTransfer<&cl_icd_dispatch::clEnqueueReadImage,
                                          Direction::FromImage, CL_COMMAND_READ_IMAGE>;
  calls.clEnqueueWriteImage = hostTransfer<&cl_icd_dispatch::clEnqueueWriteImage,
                                           Direction::ToImage, CL_COMMAND_WRITE_IMAGE>;
  calls.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, const void* colour,
                                const size_t* origin, const size_t* region, auto... events) {
    if (isDriversImage(image))
      return driver().clEnqueueFillImage(queue, image, colour, origin, region, events...);
    return enqueue({queue, events...}, CL_COMMAND_FILL_IMAGE, image, origin, region,
                   [&](auto&&... where) { fillPixels(where..., colour); });
  };
  calls.clEnqueueCopyImage = [](cl_command_queue queue, cl_mem from, cl_mem to,
                                const size_t* fromOrigin, const size_t* toOrigin,
                                const size_t* region, auto... events) {
    if (isDriversImage(from) && isDriversImage(to))
      return driver().clEnqueueCopyImage(queue, from, to, fromOrigin, toOrigin, region, events...);
    return enqueue({queue, events...}, CL_COMMAND_COPY_IMAGE, from, fromOrigin, region,
                   [&](Command& command, const ImagePlace& place, const Extent& extent) {
                     copyPixels(command, place, ImagePlace::checked(to, toOrigin, region), extent);
                   });
  };
  calls.clEnqueueCopyImageToBuffer = [](cl_command_queue queue, cl_mem image, cl_mem buffer,
                                        const size_t* origin, const size_t* region, size_t offset,
                                        auto... events) {
    if (isDriversImage(image))
      return bufferOnly<&cl_icd_dispatch::clEnqueueCopyImageToBuffer>(queue, image, buffer, origin,
                                                                      region, offset, events...);
    return enqueue(
        {queue, events...}, CL_COMMAND_COPY_IMAGE_TO_BUFFER, image, origin, region,
        [&](auto&&... where) { copyWithBuffer(where..., Direction::FromImage, buffer, offset); });
  };
  calls.clEnqueueCopyBufferToImage = [](cl_command_queue queue, cl_mem buffer, cl_mem image,
                                        size_t offset, const size_t* origin, const size_t* region,
                                        auto... events) {
    if (isDriversImage(image))
      return bufferOnly<&cl_icd_dispatch::clEnqueueCopyBufferToImage>(queue, buffer, image, offset,
                                                                      origin, region, events...);
    return enqueue(
        {queue, events...}, CL_COMMAND_COPY_BUFFER_TO_IMAGE, image, origin, region,
        [&](auto&&... where) { copyWithBuffer(where..., Direction::ToImage, buffer, offset); });
  };
}

} // namespace clmend
