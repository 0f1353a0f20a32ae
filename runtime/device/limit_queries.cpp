#include "device/limit_queries.h"

#include "device/device.h"
#include "model/settings.h"

namespace clmend {

std::optional<cl_int> replyWithTargetsLimit(cl_device_id device, cl_device_info name,
                                            const Reply& reply) {
  if (settings().targets.empty() || !Device::of(device).hasTargetsLimits())
    return std::nullopt;
  const Limits& limits = Device::of(device).usable().limits;
  switch (name) {
  case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    return reply.value<size_t>(limits.groupSize);
  case CL_DEVICE_MAX_WORK_ITEM_SIZES: {
    auto sides = askList<size_t>(driver().clGetDeviceInfo, device, name);
    for (size_t axis = 0; axis < sides.size() && axis < 3; ++axis)
      sides[axis] = std::min(limits.groupSides()[axis], limits.groupSize);
    return reply.list(sides);
  }
  case CL_DEVICE_LOCAL_MEM_SIZE:
    return reply.value<cl_ulong>(limits.localBytes);
  case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
    return reply.value<cl_ulong>(limits.constantBytes);
  case CL_DEVICE_MAX_CONSTANT_ARGS:
    return reply.value<cl_uint>(limits.constantArguments);
  case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
    return reply.value<cl_uint>(limits.subBufferAlignment * 8);
  default:
    return std::nullopt;
  }
}

} // namespace clmend
