#pragma once

#include "icd/info.h"

#include <optional>

namespace clmend {

/// Nothing unless the query is for a limit, and --target has made the device's stricter.
std::optional<cl_int> replyWithTargetsLimit(cl_device_id device, cl_device_info name,
                                            const Reply& reply);

} // namespace clmend
