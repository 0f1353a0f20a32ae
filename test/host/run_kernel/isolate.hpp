// Runs work in a child process, because drivers crash and hang.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace host {

/// The line that `work` returns for each index from `first` up to `end`, until one ends the child:
/// its line, the last, is "timeout" or "crash ...". They share the child because a driver is slow
/// to start. The caller must not have used OpenCL: a driver's threads do not survive a fork.
std::vector<std::string> isolate(const std::function<std::string(std::size_t)>& work,
                                 std::size_t first, std::size_t end, unsigned timeoutSeconds);

} // namespace host
