#include "device/version_queries.h"

#include "compat/platform.h"
#include "device/device.h"
#include "device/least_answers.h"
#include "model/cures.h"
#include "model/settings.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr cl_version firstVersion = CL_MAKE_VERSION(1U, 0U, 0U);

int offeredVersion() {
  static const int version = Offer::versionIn(settings().offer);
  return version;
}

cl_version numericVersion(int version) {
  return CL_MAKE_VERSION(cl_uint(version / 100), cl_uint(version / 10 % 10), 0U);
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
  for (const int dialect : {100, 110, 120, 200, 300})
    if ((dialect == 200 ? Device::of(device).queried().dialects.contains(dialect)
                        : dialect <= offeredVersion()) &&
        std::ranges::count(entries, numericVersion(dialect), &cl_name_version::version) == 0)
      entries.push_back(nameAndVersion("OpenCL C", numericVersion(dialect)));
  return entries;
}

} // namespace

cl_name_version nameAndVersion(std::string_view name, cl_version version) {
  cl_name_version entry{version, {}};
  name.copy(entry.name, sizeof entry.name - 1);
  return entry;
}

std::vector<cl_name_version> versionedNames(cl_device_id device, cl_device_info name) {
  if (offeredVersion() < 300 || isAnswered(device, name))
    return askList<cl_name_version>(driver().clGetDeviceInfo, device, name);
  return asFirstVersions(name == CL_DEVICE_EXTENSIONS_WITH_VERSION
                             ? askText(driver().clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS)
                             : "");
}

std::optional<cl_int> replyAsOffered(cl_device_id device, cl_device_info name, const Reply& reply) {
  const int offered = offeredVersion();
  if (offered == 0)
    return std::nullopt;
  const auto raised = [&](cl_device_info text, int least) {
    return withVersionAtLeast(askText(driver().clGetDeviceInfo, device, text), least);
  };
  // Before 3.0, cl_khr_extended_versioning has some of its queries.
  const auto exists = [&] { return offered >= 300 || isAnswered(device, name); };
  switch (name) {
  case CL_DEVICE_VERSION:
    return reply.text(raised(name, offered));
  case CL_DEVICE_OPENCL_C_VERSION:
    return reply.text(raised(name, 120));
  case CL_DEVICE_NUMERIC_VERSION:
    if (Device::of(device).queried().version < offered && exists())
      return reply.value<cl_version>(numericVersion(offered));
    return std::nullopt;
  case CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR:
    if (isAnswered(device, name))
      return reply.value<cl_version>(
          numericVersion(parseVersion(raised(CL_DEVICE_OPENCL_C_VERSION, 120))));
    return std::nullopt;
  case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
    return exists() ? std::optional(reply.list(allDialects(device))) : std::nullopt;
  case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    if (offered >= 300 &&
        (Device::of(device).queried().version / 100 == 2 || applies(cure::splitUnevenGroups)))
      return reply.value<cl_bool>(CL_TRUE);
    break;
  case CL_DEVICE_LINKER_AVAILABLE:
    if (!isAnswered(device, name))
      return reply.value<cl_bool>(driverHas<&Api::clLinkProgram>(device));
    break;
  default:
    break;
  }
  return replyLeastAnswer(device, name, offered, reply);
}

std::optional<cl_int> replyAsOffered(cl_platform_id platform, cl_platform_info name,
                                     const Reply& reply) {
  const int offered = offeredVersion();
  if (offered == 0)
    return std::nullopt;
  const std::string version = askText(driver().clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
  if (parseVersion(version) >= offered)
    return std::nullopt;
  if (name == CL_PLATFORM_VERSION)
    return reply.text(withVersionAtLeast(version, offered));
  if (name == CL_PLATFORM_NUMERIC_VERSION &&
      (offered >= 300 || askOrZero<cl_version>(driver().clGetPlatformInfo, platform, name) != 0))
    return reply.value<cl_version>(numericVersion(offered));
  if (offered < 300)
    return std::nullopt;
  if (name == CL_PLATFORM_EXTENSIONS_WITH_VERSION)
    return reply.list(
        asFirstVersions(askText(driver().clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS)));
  if (name == CL_PLATFORM_HOST_TIMER_RESOLUTION && parseVersion(version) < 210)
    return reply.value<cl_ulong>(0);
  return std::nullopt;
}

} // namespace clmend
