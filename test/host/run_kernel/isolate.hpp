// Runs work in a child process, because drivers crash and hang.
#pragma once

#include <functional>
#include <string>

namespace host {

/// Returns what `work` returns, or "timeout", or "crash ...". The caller must not have used OpenCL:
/// a driver's threads do not survive a fork.
std::string isolate(const std::function<std::string()>& work, unsigned timeoutSeconds);

} // namespace host
