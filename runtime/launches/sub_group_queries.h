#pragma once

#include "icd/info.h"

#include <optional>

namespace clmend {

/// Answers clGetKernelSubGroupInfo, unless the kernel's sub-groups are the driver's affair.
std::optional<cl_int> replyOnSubGroups(cl_kernel kernel, cl_device_id device,
                                       cl_kernel_sub_group_info name, size_t inputSize,
                                       const void* input, const Reply& reply);

/// Whether hosts are told of the extension on the kernel's device, and its driver does not have it.
bool isOfferedTo(cl_kernel kernel, cl_device_id device, std::string_view extension);

} // namespace clmend
