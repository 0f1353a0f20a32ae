#pragma once

#include "icd/info.h"

#include <optional>

namespace clmend {

/// For a query that the driver does not know: the least that `version` of OpenCL allows, and that
/// agrees with the device's features. Nothing if that version has no such query.
std::optional<cl_int> replyLeastAnswer(cl_device_id device, cl_device_info name, int version,
                                       const Reply& reply);

} // namespace clmend
