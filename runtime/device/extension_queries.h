#pragma once

#include "icd/info.h"

#include <optional>

namespace clmend {

/// Answers a query that belongs to an extension for numbers, if clmend offers that extension or the
/// settings take it away. Nothing where the answer is the driver's.
std::optional<cl_int> replyForExtension(cl_device_id handle, cl_device_info name,
                                        const Reply& reply);

/// For CL_DEVICE_EXTENSIONS_WITH_VERSION.
cl_version versionOfSupplied(std::string_view extension);

} // namespace clmend
