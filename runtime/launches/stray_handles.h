#pragma once

#include "icd/dispatch.h"

namespace clmend {

/// For an argument that is not lowered. Throws a Failure if the value is the handle of an emulated
/// image or sampler, unless the argument is a number that merely equals one.
void rejectStrayHandle(cl_kernel kernel, cl_uint index, size_t size, const void* value);

} // namespace clmend
