#pragma once

#include "icd/info.h"

#include <optional>

namespace clmend {

/// The value of a device query about images: the driver's own, or clmend's where that is 0.
size_t imageLimit(cl_device_id device, cl_device_info name);

/// Answers the query if it is such a one.
std::optional<cl_int> replyImageLimit(cl_device_id device, cl_device_info name, const Reply& reply);

} // namespace clmend
