#pragma once

#include "icd/dispatch.h"

namespace clmend {

/// clSetKernelArg. A size that the driver turns down is mended where the meaning is certain, and
/// otherwise explained.
cl_int setHostsArgument(cl_kernel handle, cl_uint index, size_t size, const void* value);

} // namespace clmend
