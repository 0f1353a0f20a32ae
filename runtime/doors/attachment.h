#pragma once

#include "icd/dispatch.h"

#include <cstdint>
#include <optional>

namespace clmend {

enum class Door : std::uint8_t { Layer, Front };

/// The OpenCL API as clmend adapts it, for a door that the host's calls come in by. A process may
/// have several doors, and several copies of the runtime. Null for a door whose calls pass through
/// another one anyway.
std::optional<cl_icd_dispatch> attach(Door door, const cl_icd_dispatch& below);

/// Whether the host's OpenCL calls pass through this copy of the runtime.
bool isAttached();

/// The adapted API, attached or not.
const cl_icd_dispatch& adaptedCalls();

} // namespace clmend
