#pragma once

#include "model/job.h"

namespace clmend {

/// Fits one source to one profile: the whole work of the rewriter.
JobResult translate(const Job& job, bool useColour = false);

} // namespace clmend
