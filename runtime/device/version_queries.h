#pragma once

#include "icd/info.h"

#include <optional>

// What devices and platforms answer when a version is offered. Nothing leaves a query to the
// driver.
namespace clmend {

std::optional<cl_int> replyAsOffered(cl_device_id device, cl_device_info name, const Reply& reply);
std::optional<cl_int> replyAsOffered(cl_platform_id platform, cl_platform_info name,
                                     const Reply& reply);

/// The driver's own list, or for one that has none, what it would be.
std::vector<cl_name_version> versionedNames(cl_device_id device, cl_device_info name);

cl_name_version nameAndVersion(std::string_view name, cl_version version);

} // namespace clmend
