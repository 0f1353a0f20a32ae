#pragma once

#include "model/job.h"

namespace clmend {

/// Under --dump, writes the source, its rewritten form and a report of what was done and why.
void dumpBuild(const Job& job, const JobResult& result, bool usedRewritten);

/// Under --dump, writes the macros with which a variant of a kernel was built.
void dumpVariant(const std::string& kernel, const std::string& definitions);

} // namespace clmend
