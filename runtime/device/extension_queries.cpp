#include "device/extension_queries.h"

#include "device/device.h"
#include "model/features.h"

namespace clmend {
namespace {

constexpr cl_device_fp_config softFloat =
    CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA | CL_FP_SOFT_FLOAT;

/// Before 2.0, OpenCL demands these of double. Only conversions can ask for them.
constexpr cl_device_fp_config directedRounding = CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF;

} // namespace

std::optional<cl_int> replyForExtension(cl_device_id handle, cl_device_info name,
                                        const Reply& reply) {
  const auto answer = [&]<typename Value>(std::string_view extension, Value offered,
                                          bool isZeroWithout) -> std::optional<cl_int> {
    const Device& device = Device::of(handle);
    if (device.offer().suppliedTo(device.usable()).contains(extension))
      return reply.value<Value>(offered);
    if (device.queried().has(extension) && !device.usable().has(extension))
      return isZeroWithout ? reply.value<Value>({}) : CL_INVALID_VALUE;
    return std::nullopt;
  };
  switch (name) {
  case CL_DEVICE_DOUBLE_FP_CONFIG:
    return answer(feature::fp64, softFloat | directedRounding, true);
  case CL_DEVICE_HALF_FP_CONFIG:
    return answer(feature::fp16, softFloat, true);
  // Vectors are computed lane by lane.
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
    return answer(feature::fp64, cl_uint{1}, true);
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
    return answer(feature::fp16, cl_uint{1}, true);
  case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR:
    return answer(feature::integerDots,
                  cl_device_integer_dot_product_capabilities_khr{
                      CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR |
                      CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR},
                  false);
  // None is promised to be faster than what a kernel could spell out.
  case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR:
  case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
    return answer(feature::integerDots, cl_device_integer_dot_product_acceleration_properties_khr{},
                  false);
  // A kernel may name a width of 1.
  case CL_DEVICE_MAX_NUM_SUB_GROUPS:
    return answer(feature::subGroups,
                  static_cast<cl_uint>(
                      ask<size_t>(driver().clGetDeviceInfo, handle, CL_DEVICE_MAX_WORK_GROUP_SIZE)),
                  true);
  // They all meet at each exchange, so none can wait for another.
  case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
    return answer(feature::subGroups, cl_bool{CL_FALSE}, true);
  // The usual ones, which a warp can also give.
  case CL_DEVICE_SUB_GROUP_SIZES_INTEL:
    return answer(feature::subGroupWidths, std::array<size_t, 3>{8, 16, 32}, false);
  default:
    return std::nullopt;
  }
}

cl_version versionOfSupplied(std::string_view extension) {
  return CL_MAKE_VERSION(extension == feature::integerDots ? 2U : 1U, 0U, 0U);
}

} // namespace clmend
