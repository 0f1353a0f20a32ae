// The newer calls that make queues, samplers, buffers and images.
#include "compat/calls.h"
#include "compat/property_lists.h"
#include "compat/supply.h"

#include <bit>
#include <utility>

namespace clmend {
namespace {

cl_command_queue queueFromList(cl_context context, cl_device_id device,
                               const cl_queue_properties* list) {
  cl_command_queue_properties bits = 0;
  bool hasBits = false;
  bool hasSize = false;
  for (; list && *list != 0; list += 2) {
    require(*list == CL_QUEUE_PROPERTIES || *list == CL_QUEUE_SIZE, CL_INVALID_VALUE);
    require(!std::exchange(*list == CL_QUEUE_SIZE ? hasSize : hasBits, true), CL_INVALID_VALUE);
    bits |= *list == CL_QUEUE_PROPERTIES ? list[1] : 0;
  }
  if (bits & CL_QUEUE_ON_DEVICE)
    throw Failure{bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE ? CL_INVALID_QUEUE_PROPERTIES
                                                                : CL_INVALID_VALUE};
  require(!hasSize && !(bits & CL_QUEUE_ON_DEVICE_DEFAULT), CL_INVALID_VALUE);
  return create(bareDriver().clCreateCommandQueue, context, device, bits);
}

cl_sampler samplerFromList(cl_context context, const cl_sampler_properties* list) {
  const SamplerState state = SamplerState::of(list);
  return create(driver().clCreateSampler, context, state.isNormalized, state.addressing,
                state.filter);
}

/// OpenCL 3.0 itself defines no property of a memory object.
template <auto plainCall>
constexpr auto memoryFromList =
    [](cl_context context, const cl_mem_properties* list, auto... rest) {
      require(!list || *list == 0, CL_INVALID_PROPERTY);
      return create(driver().*plainCall, context, rest...);
    };

/// These flags of OpenCL 1.2 are promises about what the host will do, so they can be left out.
cl_mem_flags withoutHostAccess(cl_mem_flags flags) {
  constexpr cl_mem_flags promises =
      CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
  return std::popcount(flags & promises) == 1 ? flags & ~promises : flags;
}

cl_mem imageFromDescriptor(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* shape, void* pixels) {
  require(shape && !shape->buffer && shape->num_mip_levels == 0 && shape->num_samples == 0,
          CL_INVALID_IMAGE_DESCRIPTOR);
  if (shape->image_type == CL_MEM_OBJECT_IMAGE3D)
    return create(driver().clCreateImage3D, context, withoutHostAccess(flags), format,
                  shape->image_width, shape->image_height, shape->image_depth,
                  shape->image_row_pitch, shape->image_slice_pitch, pixels);
  require(shape->image_type == CL_MEM_OBJECT_IMAGE2D, CL_INVALID_IMAGE_DESCRIPTOR);
  return create(driver().clCreateImage2D, context, withoutHostAccess(flags), format,
                shape->image_width, shape->image_height, shape->image_row_pitch, pixels);
}

constexpr auto dropUnknownFlags = [](auto next, auto owner, cl_mem_flags flags, auto... rest) {
  cl_mem memory = next(owner, flags, rest...);
  if (!memory && withoutHostAccess(flags) != flags && applies(cure::supplyNewerCalls))
    guarded([&] {
      if (isOlderThan(120, owner))
        memory = next(owner, withoutHostAccess(flags), rest...);
    });
  return memory;
};

} // namespace

void installNewerCreation(Api& calls) {
  supply<&Api::clCreateCommandQueueWithProperties, queueFromList>(calls);
  supply<&Api::clCreateSamplerWithProperties, samplerFromList>(calls);
  supply<&Api::clCreateImage, imageFromDescriptor>(calls);
  supply<&Api::clCreateBufferWithProperties, memoryFromList<&Api::clCreateBuffer>>(calls);
  supply<&Api::clCreateImageWithProperties, memoryFromList<&Api::clCreateImage>>(calls);
  wrap<&Api::clCreateBuffer>(calls, dropUnknownFlags);
  wrap<&Api::clCreateSubBuffer>(calls, dropUnknownFlags);
}

} // namespace clmend
