#pragma once

#include "model/job.h"
#include "model/packing.h"

namespace clmend {

// Both a job's result and the tool's own, fuller one carry this.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Linkage, imports, withheld)

} // namespace clmend
