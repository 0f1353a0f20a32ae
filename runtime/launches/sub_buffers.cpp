#include "launches/sub_buffers.h"

#include "device/commands.h"
#include "device/device.h"
#include "device/query.h"
#include "icd/handle_table.h"
#include "icd/info.h"
#include "launches/calls.h"
#include "launches/explanations.h"
#include "model/cures.h"
#include "model/settings.h"

#include <algorithm>
#include <span>

namespace clmend {
namespace {

struct Shift {
  size_t bytes;
};
using Shifts = HandleTable<cl_mem, const Shift>;

std::atomic<bool> hasShifts;
/// The calls with images lowered, which these go on to.
cl_icd_dispatch unshifted;

cl_mem createShifted(cl_mem parent, cl_mem_flags flags, const cl_buffer_region& region,
                     size_t shift) {
  const cl_buffer_region earlier{region.origin - shift, region.size + shift};
  require(region.size > 0, CL_INVALID_BUFFER_SIZE);
  require(earlier.size > shift, CL_INVALID_VALUE);
  Owned<cl_mem> buffer(
      create(unshifted.clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &earlier));
  check(driver().clSetMemObjectDestructorCallback(
      buffer.get(), [](cl_mem gone, void*) { Shifts::get().release(gone); }, nullptr));
  Shifts::get().add(buffer.get(), std::make_shared<const Shift>(shift));
  hasShifts = true;
  return buffer.release();
}

cl_mem createSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                       const void* info) {
  cl_int status = CL_SUCCESS;
  Owned<cl_mem> buffer(unshifted.clCreateSubBuffer(parent, flags, type, info, &status));
  require(buffer || status == CL_MISALIGNED_SUB_BUFFER_OFFSET, status);
  if (buffer && settings().targets.empty())
    return buffer.release();

  size_t alignment = 1;
  const std::vector<cl_device_id> devices =
      devicesOf(ask<cl_context>(driver().clGetMemObjectInfo, parent, CL_MEM_CONTEXT));
  for (cl_device_id handle : devices)
    if (const Device& device = Device::of(handle);
        !buffer ||
        device.usable().limits.subBufferAlignment != device.queried().limits.subBufferAlignment)
      alignment = std::max(alignment, device.usable().limits.subBufferAlignment);
  const auto& region = *static_cast<const cl_buffer_region*>(info);
  const size_t shift = region.origin % alignment;
  if (shift == 0) {
    check(status);
    return buffer.release();
  }
  // For the driver it overlaps its neighbour, which another device may have a copy of.
  const bool isSafe = std::ranges::all_of(
      devices, [&](cl_device_id each) { return &Device::of(each) == &Device::of(devices[0]); });
  if (isSafe && applies(cure::offsetSubBuffers))
    return createShifted(parent, flags, region, shift);
  explainError(
      "sub-buffer", CL_MISALIGNED_SUB_BUFFER_OFFSET,
      "cannot make a sub-buffer at " + std::to_string(region.origin) +
          ", which is no multiple of " + std::to_string(alignment) + "; " +
          std::string(cure::offsetSubBuffers) +
          (isSafe ? " would cure that, but is disabled" : " cures that only for a single device"));
  throw Failure{CL_MISALIGNED_SUB_BUFFER_OFFSET};
}

cl_int describeShifted(cl_mem buffer, cl_mem_info name, size_t size, void* value, size_t* needed) {
  const cl_int status = unshifted.clGetMemObjectInfo(buffer, name, size, value, needed);
  const size_t shift = status == CL_SUCCESS && value ? shiftOf(buffer) : 0;
  if (shift != 0 && (name == CL_MEM_SIZE || name == CL_MEM_OFFSET))
    *static_cast<size_t*>(value) += name == CL_MEM_SIZE ? -shift : shift;
  else if (shift != 0 && name == CL_MEM_HOST_PTR && *static_cast<char**>(value))
    *static_cast<char**>(value) += shift;
  return status;
}

/// One that would wrap around stays out of bounds.
size_t shifted(cl_mem buffer, size_t offset) { return std::max(offset, offset + shiftOf(buffer)); }

/// The corner of a rectangle, which may be null.
class ShiftedCorner {
public:
  ShiftedCorner(cl_mem buffer, const size_t* corner) : isGiven_(corner != nullptr) {
    if (corner)
      corner_ = {shifted(buffer, corner[0]), corner[1], corner[2]};
  }
  const size_t* get() const { return isGiven_ ? corner_.data() : nullptr; }

private:
  bool isGiven_;
  Sides corner_{};
};

template <auto call>
constexpr auto transferShifted =
    [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, auto... rest) {
      return (unshifted.*call)(queue, buffer, blocks, shifted(buffer, offset), rest...);
    };

template <auto call>
constexpr auto transferShiftedRectangle =
    [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t* corner, auto... rest) {
      return (unshifted.*call)(queue, buffer, blocks, ShiftedCorner(buffer, corner).get(), rest...);
    };

/// A driver fills only from a multiple of the pattern's size.
void fillShifted(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternSize,
                 size_t offset, size_t size, cl_uint waitCount, const cl_event* waitList,
                 cl_event* event) {
  const size_t room = ask<size_t>(describeShifted, buffer, CL_MEM_SIZE);
  require(offset % patternSize == 0 && size > 0 && size <= room && offset <= room - size,
          CL_INVALID_VALUE);
  Command command(queue, waitCount, waitList, event);
  cl_mem filled = command.scratch(size);
  command.step(unshifted.clEnqueueFillBuffer, filled, pattern, patternSize, size_t{0}, size);
  command.step(driver().clEnqueueCopyBuffer, filled, buffer, size_t{0}, shifted(buffer, offset),
               size);
  command.finish(CL_COMMAND_FILL_BUFFER);
}

void requireUnshifted(cl_mem buffer, cl_int status, const std::string& user) {
  if (const size_t shift = shiftOf(buffer)) {
    explainError(user, status,
                 user + " cannot have a sub-buffer that starts " + std::to_string(shift) +
                     " bytes past the device's alignment");
    throw Failure{status};
  }
}

void installShiftedCommands(cl_icd_dispatch& calls) {
  calls.clEnqueueReadBuffer = transferShifted<&cl_icd_dispatch::clEnqueueReadBuffer>;
  calls.clEnqueueWriteBuffer = transferShifted<&cl_icd_dispatch::clEnqueueWriteBuffer>;
  calls.clEnqueueReadBufferRect =
      transferShiftedRectangle<&cl_icd_dispatch::clEnqueueReadBufferRect>;
  calls.clEnqueueWriteBufferRect =
      transferShiftedRectangle<&cl_icd_dispatch::clEnqueueWriteBufferRect>;
  calls.clEnqueueCopyBuffer = [](cl_command_queue queue, cl_mem from, cl_mem to, size_t fromOffset,
                                 size_t toOffset, auto... rest) {
    return unshifted.clEnqueueCopyBuffer(queue, from, to, shifted(from, fromOffset),
                                         shifted(to, toOffset), rest...);
  };
  calls.clEnqueueCopyBufferRect = [](cl_command_queue queue, cl_mem from, cl_mem to,
                                     const size_t* fromCorner, const size_t* toCorner,
                                     auto... rest) {
    return unshifted.clEnqueueCopyBufferRect(queue, from, to, ShiftedCorner(from, fromCorner).get(),
                                             ShiftedCorner(to, toCorner).get(), rest...);
  };
  calls.clEnqueueFillBuffer = [](cl_command_queue queue, cl_mem buffer, const void* pattern,
                                 size_t patternSize, size_t offset, size_t size, auto... events) {
    const bool isInStep = !pattern || patternSize == 0 || shiftOf(buffer) % patternSize == 0;
    // A driver that has made a misaligned sub-buffer may still refuse to fill it.
    const cl_int status =
        isInStep ? unshifted.clEnqueueFillBuffer(queue, buffer, pattern, patternSize,
                                                 shifted(buffer, offset), size, events...)
                 : CL_MISALIGNED_SUB_BUFFER_OFFSET;
    if (status != CL_MISALIGNED_SUB_BUFFER_OFFSET || !pattern || patternSize == 0 ||
        !applies(cure::offsetSubBuffers))
      return status;
    return guarded(
        [&] { fillShifted(queue, buffer, pattern, patternSize, offset, size, events...); });
  };
  calls.clEnqueueMapBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                cl_map_flags flags, size_t offset, auto... rest) {
    return unshifted.clEnqueueMapBuffer(queue, buffer, blocks, flags, shifted(buffer, offset),
                                        rest...);
  };
  calls.clEnqueueMigrateMemObjects = [](cl_command_queue queue, cl_uint count,
                                        const cl_mem* buffers, cl_mem_migration_flags flags,
                                        auto... events) {
    // The bytes in front are not the host's to give up.
    if (std::ranges::any_of(std::span(buffers, buffers ? count : 0), shiftOf))
      flags &= ~cl_mem_migration_flags{CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED};
    return unshifted.clEnqueueMigrateMemObjects(queue, count, buffers, flags, events...);
  };
  calls.clEnqueueCopyBufferToImage = [](cl_command_queue queue, cl_mem buffer, cl_mem image,
                                        size_t offset, auto... rest) {
    return unshifted.clEnqueueCopyBufferToImage(queue, buffer, image, shifted(buffer, offset),
                                                rest...);
  };
  calls.clEnqueueCopyImageToBuffer = [](cl_command_queue queue, cl_mem image, cl_mem buffer,
                                        const size_t* corner, const size_t* region, size_t offset,
                                        auto... events) {
    return unshifted.clEnqueueCopyImageToBuffer(queue, image, buffer, corner, region,
                                                shifted(buffer, offset), events...);
  };
}

} // namespace

size_t shiftOf(cl_mem buffer) {
  const auto shift = Shifts::get().find(buffer);
  return shift ? shift->bytes : 0;
}

bool hasShiftedBuffers() { return hasShifts; }

void installSubBufferCalls(cl_icd_dispatch& calls) {
  unshifted = calls;
  installShiftedCommands(calls);
  calls.clGetMemObjectInfo = describeShifted;
  calls.clCreateSubBuffer = [](cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                               const void* info, cl_int* status) {
    return guarded(status, [&] { return createSubBuffer(parent, flags, type, info); });
  };
  calls.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* shape, void* pixels, cl_int* status) {
    return guarded(status, [&] {
      requireUnshifted(shape ? shape->buffer : nullptr, CL_INVALID_IMAGE_DESCRIPTOR, "an image");
      return create(unshifted.clCreateImage, context, flags, format, shape, pixels);
    });
  };
  calls.clCreateImageWithProperties = [](cl_context context, const cl_mem_properties* properties,
                                         cl_mem_flags flags, const cl_image_format* format,
                                         const cl_image_desc* shape, void* pixels, cl_int* status) {
    return guarded(status, [&] {
      requireUnshifted(shape ? shape->buffer : nullptr, CL_INVALID_IMAGE_DESCRIPTOR, "an image");
      return create(unshifted.clCreateImageWithProperties, context, properties, flags, format,
                    shape, pixels);
    });
  };
  calls.clEnqueueNativeKernel = [](cl_command_queue queue, auto function, void* arguments,
                                   size_t size, cl_uint count, const cl_mem* buffers,
                                   auto... rest) {
    return guarded([&] {
      for (cl_mem buffer : std::span(buffers, buffers ? count : 0))
        requireUnshifted(buffer, CL_MISALIGNED_SUB_BUFFER_OFFSET, "a native kernel");
      return unshifted.clEnqueueNativeKernel(queue, function, arguments, size, count, buffers,
                                             rest...);
    });
  };
}

} // namespace clmend
