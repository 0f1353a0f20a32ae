// The segmentation on an OpenCL device.
#pragma once

#include "parameters.hpp"
#include "volume.hpp"

#include <CL/cl.h>

#include <chrono>
#include <memory>
#include <string>
#include <type_traits>

namespace levelset {

template <class Object>
using Owned = std::unique_ptr<std::remove_pointer_t<Object>, cl_int(CL_API_CALL*)(Object)>;

struct DeviceResult {
  Volume levels;
  /// Wall time of all iterations, without compilation and transfers.
  std::chrono::duration<double, std::milli> kernelTime;
};

/// The first GPU, else the first device, with the kernels built. Failures throw; the message of a
/// failed build holds its log.
class Device {
public:
  /// An empty path stands for the built-in source.
  explicit Device(const std::string& kernelPath);

  std::string name() const;
  DeviceResult segment(const Volume& scan, const Parameters& parameters) const;

private:
  Owned<cl_mem> createImage(int size) const;
  void launch(cl_kernel kernel, int size) const;

  cl_device_id device;
  Owned<cl_context> context;
  Owned<cl_command_queue> queue;
  Owned<cl_program> program;
};

} // namespace levelset
