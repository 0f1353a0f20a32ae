#pragma once

#include "cli/commands.h"

namespace clmend {

/// A rule in Make's syntax: `output` depends on the `inputs`, and on the targets that are files.
std::string makeDepfile(const std::string& output, std::vector<std::string> inputs,
                        const Choices& choices);

} // namespace clmend
