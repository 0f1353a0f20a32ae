#pragma once

#include "launches/host_kernel.h"

namespace clmend {

/// Carries out a launch that may not suit the driver, or else explains it. `refusal` is the
/// driver's, if it has been tried.
cl_int fitLaunch(cl_kernel part, cl_device_id device, const HostArguments& arguments,
                 Lessons& lessons, const Launch& launch, std::optional<cl_int> refusal);

} // namespace clmend
