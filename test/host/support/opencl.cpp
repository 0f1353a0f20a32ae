#include "support/opencl.hpp"

#include <filesystem>
#include <stdexcept>

namespace host {

void check(cl_int status, std::source_location where) {
  if (status != CL_SUCCESS)
    throw std::runtime_error("OpenCL error " + std::to_string(status) + " at " +
                             std::filesystem::path(where.file_name()).filename().string() + ":" +
                             std::to_string(where.line()));
}

std::vector<cl_device_id> findDevices(cl_device_type type) {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::vector<cl_platform_id> platforms(count);
  clGetPlatformIDs(count, platforms.data(), nullptr);
  for (cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, type, 0, nullptr, &count) != CL_SUCCESS || count == 0)
      continue;
    std::vector<cl_device_id> devices(count);
    check(clGetDeviceIDs(platform, type, count, devices.data(), nullptr));
    return devices;
  }
  return {};
}

cl_device_id firstDevice() {
  const auto devices = findDevices(CL_DEVICE_TYPE_ALL);
  if (devices.empty())
    throw std::runtime_error("no OpenCL device");
  return devices.front();
}

KernelHandle createKernel(cl_program program, const std::string& name) {
  return clCreateKernel(program, name.c_str(), Checked());
}

cl_image_desc describeImage(cl_mem_object_type type, Extent size) {
  cl_image_desc description{};
  description.image_type = type;
  description.image_width = size[0];
  switch (type) {
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
    description.image_array_size = size[1];
    break;
  case CL_MEM_OBJECT_IMAGE2D:
    description.image_height = size[1];
    break;
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
    description.image_height = size[1];
    description.image_array_size = size[2];
    break;
  case CL_MEM_OBJECT_IMAGE3D:
    description.image_height = size[1];
    description.image_depth = size[2];
    break;
  default:
    break;
  }
  return description;
}

} // namespace host
