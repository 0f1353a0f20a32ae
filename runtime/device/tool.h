#pragma once

#include <filesystem>
#include <string>

#include "model/settings.h"

// The runtime knows the clmend executable only as a child process.
namespace clmend {

/// Set in a child, so that a runtime loaded there stays out of the way.
inline constexpr const char* bypassVariable = "CLMEND_BYPASS";

/// The executable or shared library that this code is part of.
std::filesystem::path ownPath();

/// Changes whenever the tool does.
std::string toolIdentity();

/// Runs `clmend COMMAND` and returns its output. Throws Error, with the cause, if that fails.
std::string runTool(const std::string& command, std::string_view input,
                    std::chrono::seconds timeLimit = settings().timeLimit);

} // namespace clmend
