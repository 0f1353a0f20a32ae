#pragma once

#include "programs/program.h"

#include <span>

namespace clmend {

/// clLinkProgram without its callback. A failed link may return a program too, for its log.
cl_program linkPrograms(cl_context context, std::span<const cl_device_id> devices,
                        const char* options, std::span<const cl_program> inputs, cl_int& status);

} // namespace clmend
