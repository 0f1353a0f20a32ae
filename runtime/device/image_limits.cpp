#include "device/image_limits.h"

#include "device/device.h"

#include <algorithm>

namespace clmend {
namespace {

/// The limits of supplied images, where the driver states none.
struct Limit {
  cl_device_info name;
  size_t value;
  bool isSize;
};
constexpr Limit limits[] = {
    {CL_DEVICE_IMAGE_SUPPORT, CL_TRUE, false},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, 16384, true},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, 16384, true},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, 2048, true},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, 2048, true},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, 2048, true},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 2048, true},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, size_t{1} << 27, true},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, 128, false},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 64, false},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, 64, false},
    {CL_DEVICE_MAX_SAMPLERS, 16, false},
};

const Limit* findLimit(cl_device_info name) {
  const auto* limit = std::ranges::find(limits, name, &Limit::name);
  return limit == std::end(limits) ? nullptr : limit;
}

} // namespace

size_t imageLimit(cl_device_id device, cl_device_info name) {
  const Limit& limit = *findLimit(name);
  const size_t own = limit.isSize ? askOrZero<size_t>(driver().clGetDeviceInfo, device, name)
                                  : askOrZero<cl_uint>(driver().clGetDeviceInfo, device, name);
  return own > 0 ? own : limit.value;
}

std::optional<cl_int> replyImageLimit(cl_device_id device, cl_device_info name,
                                      const Reply& reply) {
  const Limit* limit = findLimit(name);
  if (!limit || !suppliesImages())
    return std::nullopt;
  Device::of(device); // A bad handle keeps its error.
  const size_t value = imageLimit(device, name);
  return limit->isSize ? reply.value<size_t>(value) : reply.value<cl_uint>(value);
}

} // namespace clmend
