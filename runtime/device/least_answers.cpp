#include "device/least_answers.h"

#include "device/device.h"
#include "model/features.h"

#include <algorithm>

namespace clmend {
namespace {

struct LeastAnswer {
  cl_device_info name;
  size_t size;
  cl_ulong value = 0;
  /// Without this feature it is the answer, whatever a driver that is too old to be asked says.
  std::string_view feature = {};
};

constexpr size_t noEntries = 0;
constexpr size_t emptyText = 1;

constexpr LeastAnswer answersOf12[] = {
    {CL_DEVICE_BUILT_IN_KERNELS, emptyText},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, sizeof(size_t)},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, sizeof(size_t)},
    {CL_DEVICE_DOUBLE_FP_CONFIG, sizeof(cl_bitfield)},
    {CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id)},
    {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, sizeof(cl_bitfield)},
    {CL_DEVICE_PARTITION_MAX_SUB_DEVICES, sizeof(cl_uint)},
    {CL_DEVICE_PARTITION_PROPERTIES, sizeof(cl_device_partition_property)},
    {CL_DEVICE_PARTITION_TYPE, noEntries},
    {CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, sizeof(cl_bool), CL_TRUE},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, sizeof(size_t), 1 << 20},
    {CL_DEVICE_REFERENCE_COUNT, sizeof(cl_uint), 1}};

constexpr LeastAnswer answersOf30[] = {
    {CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, sizeof(cl_bitfield),
     CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
         CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP},
    {CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, sizeof(cl_bitfield),
     CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP},
    {CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, noEntries},
    {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, sizeof(cl_bitfield)},
    {CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, sizeof(size_t), 0, feature::programVariables},
    {CL_DEVICE_IL_VERSION, emptyText},
    {CL_DEVICE_ILS_WITH_VERSION, noEntries},
    {CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, emptyText},
    {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, sizeof(size_t), 0, feature::programVariables},
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, sizeof(cl_uint)},
    {CL_DEVICE_MAX_ON_DEVICE_EVENTS, sizeof(cl_uint), 0, feature::deviceEnqueue},
    {CL_DEVICE_MAX_ON_DEVICE_QUEUES, sizeof(cl_uint), 0, feature::deviceEnqueue},
    {CL_DEVICE_MAX_PIPE_ARGS, sizeof(cl_uint), 0, feature::pipes},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, sizeof(cl_uint)},
    {CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, sizeof(cl_uint), 0, feature::pipes},
    {CL_DEVICE_PIPE_MAX_PACKET_SIZE, sizeof(cl_uint), 0, feature::pipes},
    {CL_DEVICE_PIPE_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, sizeof(size_t), 1},
    {CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, sizeof(cl_uint), 0, feature::deviceEnqueue},
    {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, sizeof(cl_uint), 0, feature::deviceEnqueue},
    {CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, sizeof(cl_bitfield), 0, feature::deviceEnqueue},
    {CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, sizeof(cl_bool)},
    {CL_DEVICE_SVM_CAPABILITIES, sizeof(cl_bitfield)},
    {CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, sizeof(cl_bool)}};

/// What a feature adds to an answer. A device of OpenCL 2 has these, and no query for them.
struct FeatureAnswer {
  cl_device_info name;
  std::string_view feature;
  cl_ulong bits;
};

constexpr FeatureAnswer featureAnswers[] = {
    {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, feature::deviceEnqueue, CL_DEVICE_QUEUE_SUPPORTED},
    {CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, feature::genericPointers, CL_TRUE},
    {CL_DEVICE_PIPE_SUPPORT, feature::pipes, CL_TRUE},
    {CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, feature::workGroupFunctions, CL_TRUE}};

/// The same for both queries on atomics.
constexpr std::pair<std::string_view, cl_ulong> atomicAnswers[] = {
    {"__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
    {"__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
    {"__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
    {"__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE}};

cl_ulong bitsOfFeatures(const Profile& profile, cl_device_info name) {
  cl_ulong all = 0;
  for (const FeatureAnswer& answer : featureAnswers)
    all |= answer.name == name && profile.has(answer.feature) ? answer.bits : 0;
  if (name == CL_DEVICE_ATOMIC_FENCE_CAPABILITIES || name == CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES)
    for (const auto& [feature, bits] : atomicAnswers)
      all |= profile.has(feature) ? bits : 0;
  return all;
}

const LeastAnswer* findAnswer(std::span<const LeastAnswer> answers, cl_device_info name) {
  const auto found = std::ranges::find(answers, name, &LeastAnswer::name);
  return found == answers.end() ? nullptr : &*found;
}

} // namespace

bool isAnswered(cl_device_id device, cl_device_info name) {
  size_t size = 0;
  return driver().clGetDeviceInfo(device, name, 0, nullptr, &size) == CL_SUCCESS;
}

std::optional<cl_int> replyLeastAnswer(cl_device_id device, cl_device_info name, int version,
                                       const Reply& reply) {
  const LeastAnswer* least = findAnswer(answersOf12, name);
  if (!least && version >= 300)
    least = findAnswer(answersOf30, name);
  if (!least)
    return std::nullopt;
  const Profile& profile = Device::of(device).usable();
  if (isAnswered(device, name) &&
      (least->feature.empty() || profile.version >= 200 || profile.has(least->feature)))
    return std::nullopt;
  const cl_ulong value = least->value | bitsOfFeatures(profile, name);
  return least->size == sizeof(cl_uint) ? reply.value<cl_uint>(value)
                                        : reply.bytes(&value, least->size);
}

} // namespace clmend
