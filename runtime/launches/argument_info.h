#pragma once

#include "icd/dispatch.h"

namespace clmend {

/// clGetKernelArgInfo, as the original source would have it.
cl_int getKernelArgInfo(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, size_t size,
                        void* value, size_t* needed);

} // namespace clmend
