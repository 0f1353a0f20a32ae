#pragma once

#include "icd/dispatch.h"
#include "model/device_facts.h"

namespace clmend {

/// Every device of every platform. `device:N` counts in this list.
std::vector<cl_device_id> allDevices();

/// Throws Error if there is no such device.
cl_device_id deviceNumbered(size_t index);

std::vector<cl_device_id> devicesOf(cl_context context);

std::string platformName(cl_device_id device);

/// The platform, the device and the driver's version: the same in every process.
std::string identityOf(cl_device_id device);

DeviceFacts factsOf(cl_device_id device);

} // namespace clmend
