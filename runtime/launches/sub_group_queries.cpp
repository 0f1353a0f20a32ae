#include "launches/sub_group_queries.h"

#include "launches/kernel.h"
#include "model/features.h"

#include <numeric>

namespace clmend {
namespace {

/// Those of a work-group, which has up to three.
std::vector<size_t> sizesIn(size_t bytes, const void* input, size_t mostDimensions) {
  require(input && bytes > 0 && bytes % sizeof(size_t) == 0 &&
              bytes <= mostDimensions * sizeof(size_t),
          CL_INVALID_VALUE);
  const auto* sizes = static_cast<const size_t*>(input);
  return {sizes, sizes + bytes / sizeof(size_t)};
}

std::optional<KernelWidth> suppliedWidthOf(cl_kernel handle, cl_device_id device) {
  if (const auto kernel = Kernels::get().find(handle))
    if (const auto width = kernel->recipe().widthOf(
            askText(driver().clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME)))
      return width;
  return isOfferedTo(handle, device, feature::subGroups) ? std::optional(KernelWidth())
                                                         : std::nullopt;
}

} // namespace

bool isOfferedTo(cl_kernel kernel, cl_device_id device, std::string_view extension) {
  const Device& known =
      device ? Device::of(device)
             : firstDevice(ask<cl_context>(driver().clGetKernelInfo, kernel, CL_KERNEL_CONTEXT));
  return known.offer().suppliedTo(known.usable()).contains(extension);
}

std::optional<cl_int> replyOnSubGroups(cl_kernel kernel, cl_device_id device,
                                       cl_kernel_sub_group_info name, size_t inputSize,
                                       const void* input, const Reply& reply) {
  const std::optional<KernelWidth> supplied = suppliedWidthOf(kernel, device);
  if (!supplied)
    return std::nullopt;
  const size_t width = supplied->width;
  // The driver also judges the kernel and the device.
  const auto largestGroup =
      ask<size_t>(driver().clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
  switch (name) {
  case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
  case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: {
    const std::vector<size_t> sizes = sizesIn(inputSize, input, 3);
    const size_t items = std::reduce(sizes.begin(), sizes.end(), size_t{1}, std::multiplies());
    return reply.value<size_t>(
        name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE ? (items + width - 1) / width : width);
  }
  case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
    const size_t count = sizesIn(inputSize, input, 1)[0];
    const bool fits = count > 0 && count <= largestGroup / width;
    std::vector<size_t> sizes(std::clamp<size_t>(reply.capacity / sizeof(size_t), 1, 3), fits);
    sizes[0] *= count * width;
    return reply.list(sizes);
  }
  case CL_KERNEL_MAX_NUM_SUB_GROUPS:
    return reply.value<size_t>(std::max<size_t>(largestGroup / width, 1));
  case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
    return reply.value<size_t>(0);
  case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
    return reply.value<size_t>(supplied->isNamed ? width : 0);
  default:
    return CL_INVALID_VALUE;
  }
}

} // namespace clmend
