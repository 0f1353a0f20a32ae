#pragma once

#include "model/device_facts.h"

namespace clmend {

/// Whether `json` looks like the output of `clinfo --json`, rather than a profile.
bool isClinfo(std::string_view json);

/// Its devices, of which there is at least one. Throws Error, starting with `origin`.
std::vector<DeviceFacts> devicesInClinfo(std::string_view json, const std::string& origin);

} // namespace clmend
