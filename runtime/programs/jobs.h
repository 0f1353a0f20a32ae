#pragma once

#include "model/job.h"

namespace clmend {

/// The rewriter's answer, from the cache if no file that it read has changed. If the rewriter
/// cannot run, the verdict is Failed and the diagnostics say why.
JobResult runJob(const Job& job, const std::string& driverIdentity);

/// The driver has turned down the original and built the mended source, so later runs start with
/// that.
void rememberFailureOfOriginal(const Job& job, const std::string& driverIdentity, JobResult result);

} // namespace clmend
