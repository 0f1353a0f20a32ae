#pragma once

#include "icd/dispatch.h"

namespace clmend {

/// The OpenCL API as clmend adapts it, for a door that the host's calls come in by. A process may
/// have several doors, and several copies of the runtime. Only the first adapts; the rest get null.
const cl_icd_dispatch* attach(const cl_icd_dispatch& below);

/// Whether the host's OpenCL calls pass through this copy of the runtime.
bool isAttached();

/// The adapted API, attached or not.
const cl_icd_dispatch& adaptedCalls();

} // namespace clmend
