#include "device/query.h"

#include "device/info.h"
#include "model/quirks.h"

namespace clmend {
namespace {

template <typename Value>
Value property(cl_device_id device, cl_device_info name) {
  return askOrZero<Value>(driver().clGetDeviceInfo, device, name);
}

std::string text(cl_device_id device, cl_device_info name) {
  return askText(driver().clGetDeviceInfo, device, name);
}

std::string platformText(cl_device_id device, cl_platform_info name) {
  return askText(driver().clGetPlatformInfo,
                 ask<cl_platform_id>(driver().clGetDeviceInfo, device, CL_DEVICE_PLATFORM), name);
}

void addLanguage(Profile& profile, cl_device_id device) {
  const int reported =
      profile.version > 100 ? parseVersion(text(device, CL_DEVICE_OPENCL_C_VERSION)) : 100;
  profile.dialect = std::min(reported, 120);
  for (const int dialect : {100, 110, 120, 200})
    if (dialect <= reported)
      profile.dialects.insert(dialect);

  if (profile.version >= 300) {
    const auto names = [&](cl_device_info list) {
      return askList<cl_name_version>(driver().clGetDeviceInfo, device, list);
    };
    for (const cl_name_version& dialect : names(CL_DEVICE_OPENCL_C_ALL_VERSIONS))
      profile.dialects.insert(static_cast<int>(CL_VERSION_MAJOR(dialect.version) * 100 +
                                               CL_VERSION_MINOR(dialect.version) * 10));
    for (const cl_name_version& feature : names(CL_DEVICE_OPENCL_C_FEATURES))
      profile.capabilities.emplace(feature.name);
    // These follow from the extensions and the image types.
    for (const char* alias : {"fp64", "images", "3d_image_writes"})
      profile.capabilities.erase(std::string("__opencl_c_") + alias);
  } else if (reported >= 200) {
    for (const char* feature :
         {"atomic_order_acq_rel", "atomic_order_seq_cst", "atomic_scope_all_devices",
          "atomic_scope_device", "device_enqueue", "generic_address_space", "pipes",
          "program_scope_global_variables", "read_write_images", "work_group_collective_functions"})
      profile.capabilities.insert(std::string("__opencl_c_") + feature);
  }
}

void addImages(Profile& profile, cl_device_id device) {
  if (!property<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT)) {
    profile.removeImages();
    return;
  }
  profile.capabilities.emplace("image2d");
  if (property<size_t>(device, CL_DEVICE_IMAGE3D_MAX_DEPTH) > 0)
    profile.capabilities.emplace("image3d");
  if (profile.version >= 120)
    profile.capabilities.insert({"image1d", "image1d_buffer", "image1d_array", "image2d_array"});
}

} // namespace

std::vector<cl_device_id> allDevices() {
  cl_uint count = 0;
  if (driver().clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<cl_platform_id> platforms(count);
  check(driver().clGetPlatformIDs(count, platforms.data(), nullptr));

  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : platforms) {
    if (driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS ||
        count == 0)
      continue;
    devices.resize(devices.size() + count);
    check(driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count,
                                  &devices[devices.size() - count], nullptr));
  }
  return devices;
}

cl_device_id deviceNumbered(size_t index) {
  const std::vector<cl_device_id> devices = allDevices();
  if (index >= devices.size())
    throw Error("there is no device:" + std::to_string(index) + "; OpenCL offers " +
                std::to_string(devices.size()) + " (see 'clmend devices')");
  return devices[index];
}

std::vector<cl_device_id> devicesOf(cl_context context) {
  return askList<cl_device_id>(driver().clGetContextInfo, context, CL_CONTEXT_DEVICES);
}

std::string platformName(cl_device_id device) { return platformText(device, CL_PLATFORM_NAME); }

int platformVersion(cl_device_id device) {
  return parseVersion(platformText(device, CL_PLATFORM_VERSION));
}

std::string identityOf(cl_device_id device) {
  return platformText(device, CL_PLATFORM_VERSION) + "|" + platformName(device) + "|" +
         text(device, CL_DEVICE_NAME) + "|" + text(device, CL_DRIVER_VERSION);
}

Profile queryProfile(cl_device_id device, const NameSet& disabled) {
  Profile profile;
  profile.name = platformName(device) + ": " + text(device, CL_DEVICE_NAME);
  profile.version = parseVersion(text(device, CL_DEVICE_VERSION));
  profile.addressBits = property<cl_uint>(device, CL_DEVICE_ADDRESS_BITS) == 32 ? 32 : 64;
  for (std::string& extension : split(text(device, CL_DEVICE_EXTENSIONS), " "))
    if (extension.starts_with("cl"))
      profile.capabilities.insert(std::move(extension));
  addLanguage(profile, device);
  addImages(profile, device);
  applyQuirks(profile, platformName(device), disabled);
  return profile;
}

} // namespace clmend
