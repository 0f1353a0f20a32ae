// The devices as the host sees them: with what clmend supplies, without what the settings take
// away.
#include "device/calls.h"
#include "device/device.h"
#include "device/extension_queries.h"
#include "device/image_limits.h"
#include "device/limit_queries.h"
#include "device/version_queries.h"
#include "icd/info.h"
#include "model/features.h"
#include "model/settings.h"

#include <algorithm>
#include <optional>

namespace clmend {
namespace {

constexpr std::string_view imagesFromBuffers = "cl_khr_image2d_from_buffer";

/// CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT, which the Khronos headers lack.
constexpr cl_device_info maxAtomicCounters = 0x4032;

Profile hostView(const Device& device) {
  Profile view = device.offer().viewOf(device.usable());
  if (suppliesImages() && !device.usable().has("image2d"))
    view.capabilities.emplace(imagesFromBuffers);
  return view;
}

/// Edits the driver's list of names. Additions go last, for some hosts test `find(name) == 0`.
template <typename Entry, typename NameOf, typename Make>
void editNames(std::vector<Entry>& entries, const NameSet& before, const NameSet& after,
               std::string_view prefix, NameOf nameOf, Make make) {
  std::erase_if(entries, [&](const Entry& entry) {
    return before.contains(nameOf(entry)) && !after.contains(nameOf(entry));
  });
  for (const std::string& name : after)
    if (name.starts_with(prefix) && std::ranges::count(entries, name, nameOf) == 0)
      entries.push_back(make(name));
}

NameSet macroNames(const Profile& profile) {
  NameSet names;
  for (const auto& macro : profile.predefinedMacros(300))
    names.insert(macro.first);
  return names;
}

cl_int replyExtensions(cl_device_id handle, const Reply& reply) {
  const Device& device = Device::of(handle);
  const std::string text = askText(driver().clGetDeviceInfo, handle, CL_DEVICE_EXTENSIONS);
  auto names = split(text, " ");
  editNames(names, device.queried().capabilities, hostView(device).capabilities, "cl_",
            std::identity(), std::identity());
  // Some hosts look for a name with the space that follows it.
  return reply.text(join(names, " ") + (text.ends_with(' ') ? " " : ""));
}

cl_int replyVersionedNames(cl_device_id handle, cl_device_info name, const Reply& reply) {
  const Device& device = Device::of(handle);
  const bool isFeature = name == CL_DEVICE_OPENCL_C_FEATURES;
  auto entries = versionedNames(handle, name);
  editNames(
      entries, macroNames(device.queried()), macroNames(hostView(device)),
      isFeature ? "__opencl_c_" : "cl_",
      [](const cl_name_version& entry) { return std::string_view(entry.name); },
      [&](const std::string& added) {
        return nameAndVersion(added,
                              isFeature ? CL_MAKE_VERSION(3U, 0U, 0U) : versionOfSupplied(added));
      });
  return reply.list(entries);
}

bool platformLacksGpu(cl_platform_id platform) {
  cl_uint count = 0;
  driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 0, nullptr, &count);
  return count == 0;
}

bool posesAsGpu(cl_device_id handle) {
  return settings().asGpu &&
         (ask<cl_device_type>(driver().clGetDeviceInfo, handle, CL_DEVICE_TYPE) &
          CL_DEVICE_TYPE_CPU) &&
         platformLacksGpu(
             ask<cl_platform_id>(driver().clGetDeviceInfo, handle, CL_DEVICE_PLATFORM));
}

/// Keeps the host's caches of binaries apart from those made without clmend or with other settings.
std::string versionTag() {
  const std::string choices =
      join(settings().targets, ",") + join(settings().enable, "+") +
      (settings().disable.empty() ? "" : "-" + join(settings().disable, "-")) +
      settings().deviceName + (settings().offer.empty() ? "" : "=" + join(settings().offer, "="));
  return " clmend-" CLMEND_VERSION + (choices.empty() ? "" : "-" + digest(choices).substr(0, 8));
}

cl_int getDeviceInfo(cl_device_id handle, cl_device_info name, const Reply& reply) {
  switch (name) {
  case CL_DEVICE_EXTENSIONS:
    return replyExtensions(handle, reply);
  case CL_DEVICE_EXTENSIONS_WITH_VERSION:
  case CL_DEVICE_OPENCL_C_FEATURES:
    return replyVersionedNames(handle, name, reply);
  case CL_DRIVER_VERSION:
    return reply.text(askText(driver().clGetDeviceInfo, handle, name) + versionTag());
  case CL_DEVICE_NAME:
    if (settings().deviceName.empty())
      break;
    askText(driver().clGetDeviceInfo, handle, name); // A bad handle is still an error.
    return reply.text(settings().deviceName);
  case CL_DEVICE_TYPE:
    if (posesAsGpu(handle))
      return reply.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
    break;
  case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
  case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
    if (suppliesImages() && !Device::of(handle).usable().has("image2d"))
      return reply.value<cl_uint>(1);
    break;
  case maxAtomicCounters:
    if (!Device::of(handle).queried().has(feature::atomicCounters) &&
        hostView(Device::of(handle)).has(feature::atomicCounters))
      return reply.value<cl_uint>(8);
    break;
  default:
    if (const std::optional<cl_int> status = replyForExtension(handle, name, reply))
      return *status;
    if (const std::optional<cl_int> status = replyImageLimit(handle, name, reply))
      return *status;
    if (const std::optional<cl_int> status = replyWithTargetsLimit(handle, name, reply))
      return *status;
  }
  if (const std::optional<cl_int> status = replyAsOffered(handle, name, reply))
    return *status;
  return reply.from(driver().clGetDeviceInfo, handle, name);
}

/// Calls `find(type)`, and under --as-gpu once more for a CPU if that found no GPU.
template <typename Find>
cl_int findDevices(cl_device_type type, Find find) {
  const cl_int status = find(type);
  const bool wantsGpu = settings().asGpu && (type & CL_DEVICE_TYPE_GPU);
  return status == CL_DEVICE_NOT_FOUND && wantsGpu ? find(type | CL_DEVICE_TYPE_CPU) : status;
}

} // namespace

void installDeviceCalls(cl_icd_dispatch& calls) {
  calls.clGetDeviceInfo = [](cl_device_id device, cl_device_info name, size_t size, void* value,
                             size_t* needed) {
    return guarded([&] { return getDeviceInfo(device, name, {size, value, needed}); });
  };
  calls.clGetPlatformInfo = [](cl_platform_id platform, cl_platform_info name, size_t size,
                               void* value, size_t* needed) {
    return guarded([&] {
      const Reply reply{size, value, needed};
      const std::optional<cl_int> status = replyAsOffered(platform, name, reply);
      return status ? *status : reply.from(driver().clGetPlatformInfo, platform, name);
    });
  };
  calls.clGetDeviceIDs = [](cl_platform_id platform, cl_device_type wanted, auto... rest) {
    return findDevices(wanted, [&](cl_device_type type) {
      return driver().clGetDeviceIDs(platform, type, rest...);
    });
  };
  calls.clCreateContextFromType = [](const cl_context_properties* properties, cl_device_type wanted,
                                     auto notify, void* data, cl_int* status) {
    cl_context context = nullptr;
    const cl_int code = findDevices(wanted, [&](cl_device_type type) {
      cl_int result = CL_SUCCESS;
      context = driver().clCreateContextFromType(properties, type, notify, data, &result);
      return result;
    });
    if (status)
      *status = code;
    return context;
  };
}

} // namespace clmend
