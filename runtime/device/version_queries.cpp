#include "device/version_queries.h"

#include "device/device.h"
#include "model/settings.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr cl_version firstVersion = CL_MAKE_VERSION(1U, 0U, 0U);
constexpr cl_version thirdVersion = CL_MAKE_VERSION(3U, 0U, 0U);

/// A query since OpenCL 1.2, with the least answer that 3.0 allows.
struct LeastAnswer {
  cl_device_info name;
  size_t size;
  cl_ulong value = 0;
};

constexpr size_t noEntries = 0;
constexpr size_t emptyText = 1;

constexpr LeastAnswer leastAnswers[] = {
    {CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, sizeof(cl_bitfield),
     CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
         CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP},
    {CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, sizeof(cl_bitfield),
     CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP},
    {CL_DEVICE_BUILT_IN_KERNELS, emptyText},
    {CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, noEntries},
    {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, sizeof(cl_bitfield)},
    {CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, sizeof(size_t)},
    {CL_DEVICE_IL_VERSION, emptyText},
    {CL_DEVICE_ILS_WITH_VERSION, noEntries},
    {CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, emptyText},
    {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, sizeof(size_t)},
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, sizeof(cl_uint)},
    {CL_DEVICE_MAX_ON_DEVICE_EVENTS, sizeof(cl_uint)},
    {CL_DEVICE_MAX_ON_DEVICE_QUEUES, sizeof(cl_uint)},
    {CL_DEVICE_MAX_PIPE_ARGS, sizeof(cl_uint)},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, sizeof(cl_uint)},
    {CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, sizeof(cl_uint)},
    {CL_DEVICE_PIPE_MAX_PACKET_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_PIPE_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, sizeof(size_t), 1},
    {CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, sizeof(cl_bitfield)},
    {CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, sizeof(cl_bool)},
    {CL_DEVICE_SVM_CAPABILITIES, sizeof(cl_bitfield)},
    {CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, sizeof(cl_bool)}};

template <typename Query, typename Subject>
bool isAnswered(Query query, Subject subject, cl_uint name) {
  size_t size = 0;
  return query(subject, name, 0, nullptr, &size) == CL_SUCCESS;
}

/// "OpenCL 1.1 Mesa" with "3.0" is "OpenCL 3.0 Mesa".
std::string withVersionAtLeast(std::string text, int least) {
  const int version = parseVersion(text);
  if (version != 0 && version < least)
    text.replace(text.find(versionText(version)), 3, versionText(least));
  return text;
}

std::vector<cl_name_version> asFirstVersions(const std::string& names) {
  std::vector<cl_name_version> entries;
  for (const std::string& name : split(names, " "))
    entries.push_back(nameAndVersion(name, firstVersion));
  return entries;
}

std::vector<cl_name_version> allDialects(cl_device_id device) {
  std::vector<cl_name_version> entries = versionedNames(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  for (const cl_version version :
       {firstVersion, CL_MAKE_VERSION(1U, 1U, 0U), CL_MAKE_VERSION(1U, 2U, 0U), thirdVersion})
    if (std::ranges::count(entries, version, &cl_name_version::version) == 0)
      entries.push_back(nameAndVersion("OpenCL C", version));
  return entries;
}

bool offersVersion30() { return Offer::namesVersion30(settings().offer); }

} // namespace

cl_name_version nameAndVersion(std::string_view name, cl_version version) {
  cl_name_version entry{version, {}};
  name.copy(entry.name, sizeof entry.name - 1);
  return entry;
}

std::vector<cl_name_version> versionedNames(cl_device_id device, cl_device_info name) {
  if (!offersVersion30() || isAnswered(driver().clGetDeviceInfo, device, name))
    return askList<cl_name_version>(driver().clGetDeviceInfo, device, name);
  return asFirstVersions(name == CL_DEVICE_EXTENSIONS_WITH_VERSION
                             ? askText(driver().clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS)
                             : "");
}

std::optional<cl_int> replyAsVersion30(cl_device_id device, cl_device_info name,
                                       const Reply& reply) {
  if (!offersVersion30())
    return std::nullopt;
  if (name == CL_DEVICE_VERSION || name == CL_DEVICE_OPENCL_C_VERSION)
    return reply.text(withVersionAtLeast(askText(driver().clGetDeviceInfo, device, name),
                                         name == CL_DEVICE_VERSION ? 300 : 120));
  if (name == CL_DEVICE_NUMERIC_VERSION && Device::of(device).queried().version < 300)
    return reply.value<cl_version>(thirdVersion);
  if (name == CL_DEVICE_OPENCL_C_ALL_VERSIONS)
    return reply.list(allDialects(device));
  const auto* least = std::ranges::find(leastAnswers, name, &LeastAnswer::name);
  if (least == std::end(leastAnswers) || isAnswered(driver().clGetDeviceInfo, device, name))
    return std::nullopt;
  return least->size == sizeof(cl_uint) ? reply.value<cl_uint>(least->value)
                                        : reply.bytes(&least->value, least->size);
}

std::optional<cl_int> replyAsVersion30(cl_platform_id platform, cl_platform_info name,
                                       const Reply& reply) {
  if (!offersVersion30())
    return std::nullopt;
  const std::string version = askText(driver().clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
  if (parseVersion(version) >= 300)
    return std::nullopt;
  if (name == CL_PLATFORM_VERSION)
    return reply.text(withVersionAtLeast(version, 300));
  if (name == CL_PLATFORM_NUMERIC_VERSION)
    return reply.value<cl_version>(thirdVersion);
  if (name == CL_PLATFORM_EXTENSIONS_WITH_VERSION)
    return reply.list(
        asFirstVersions(askText(driver().clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS)));
  if (name == CL_PLATFORM_HOST_TIMER_RESOLUTION && parseVersion(version) < 210)
    return reply.value<cl_ulong>(0);
  return std::nullopt;
}

} // namespace clmend
