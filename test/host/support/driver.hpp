// The driver's own functions, for comparing an answer with what it would be with no layer.
#pragma once

#include "support/opencl.hpp"

#include <CL/cl_icd.h>

namespace host {

/// Every object of an installable driver starts with its table of functions.
inline const cl_icd_dispatch& driverOf(cl_device_id device) {
  return **reinterpret_cast<const cl_icd_dispatch* const*>(device);
}

/// False if the driver takes the image for a buffer.
inline bool isDriversImage(cl_device_id device, cl_mem image) {
  return queryValue<cl_mem_object_type>(driverOf(device).clGetMemObjectInfo, image, CL_MEM_TYPE) !=
         CL_MEM_OBJECT_BUFFER;
}

} // namespace host
