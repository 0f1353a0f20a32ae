#pragma once

#include "icd/dispatch.h"
#include "model/profile.h"

namespace clmend {

/// Asks the device's compiler which macros it predefines, and tries the quirks that it may have.
/// Compilers abort, so only `clmend probe` calls this, in a process of its own.
std::string probeCompiler(cl_device_id device);

/// The device's queries, corrected by a cached or fresh run of the probe, with the quirks that are
/// not in `disabled`. If the probe fails, the quirks are the presumed ones.
Profile probeProfile(cl_device_id device, const NameSet& disabled);

/// A warning that says why the last probe of that device failed, or "".
std::string probeFailureOf(const std::string& identity);

} // namespace clmend
