#pragma once

#include "icd/dispatch.h"

namespace clmend {

/// The driver's calls, with the entry points of OpenCL 1.2 that the runtime itself relies on made
/// to work on an older platform, where calling them could crash.
const cl_icd_dispatch& compat();

} // namespace clmend
