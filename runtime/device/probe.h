#pragma once

#include "icd/dispatch.h"
#include "model/profile.h"

namespace clmend {

/// Asks the device's compiler which macros it predefines, and returns them as "NAME VALUE" lines.
/// Compilers abort, so only `clmend probe` calls this, in a process of its own.
std::string probeCompiler(cl_device_id device);

/// `queried`, corrected by a cached or fresh run of the probe. If the probe fails, it is unchanged.
Profile withProbe(Profile queried, cl_device_id device);

/// A warning that says why the last probe of that device failed, or "".
std::string probeFailureOf(const std::string& identity);

} // namespace clmend
