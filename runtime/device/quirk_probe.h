#pragma once

#include "icd/dispatch.h"
#include "model/quirks.h"

namespace clmend {

/// For a quirk that has a probe, whether the device needs its remedy and can take it. Each trial is
/// a process of its own, since the fault may be a crash.
bool probeFindsQuirk(const Quirk& quirk, cl_device_id device, const DeviceFacts& facts);

/// Builds the quirk's probe with further `options` and runs it, in this process. Returns "right",
/// "wrong" or "unbuilt".
std::string_view tryQuirk(const Quirk& quirk, cl_device_id device, const std::string& options);

} // namespace clmend
