#pragma once

#include "model/job.h"

#include <filesystem>

// The runtime knows the clmend executable only as a child process.
namespace clmend {

/// Set in a child, so that a runtime loaded there stays out of the way.
inline constexpr const char* bypassVariable = "CLMEND_BYPASS";

/// The executable or shared library that this code is part of.
std::filesystem::path ownPath();

/// Changes whenever the tool does.
std::string toolIdentity();

/// Runs `clmend COMMAND` and returns its output. Throws Error, with the cause, if that fails.
std::string runTool(const std::string& command, std::string_view input);

/// The rewriter's answer, from the cache if no file that it read has changed. If the rewriter
/// cannot run, the verdict is Failed and the diagnostics say why.
JobResult runJob(const Job& job, const std::string& driverIdentity);

} // namespace clmend
