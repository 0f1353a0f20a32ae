#pragma once

#include "icd/info.h"

#include <optional>

namespace clmend {

/// Whether the driver knows the query.
bool isAnswered(cl_device_id device, cl_device_info name);

/// The least that `version` of OpenCL allows, and that agrees with the device's features. Nothing
/// if that version has no such query, or the driver's answer will do.
std::optional<cl_int> replyLeastAnswer(cl_device_id device, cl_device_info name, int version,
                                       const Reply& reply);

} // namespace clmend
