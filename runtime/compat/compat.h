#pragma once

#include "icd/dispatch.h"

namespace clmend {

/// Makes `driver()` the calls of `below`, with what an older driver lacks of them supplied, or
/// turned into an error where it would crash. This makes no OpenCL call.
void standOn(const cl_icd_dispatch& below);

/// What `standOn` was given.
const cl_icd_dispatch& bareDriver();

/// For the host's table under `--disable supply-newer-calls`. The runtime's own calls go on.
void withholdNewerCalls(cl_icd_dispatch& calls);

} // namespace clmend
