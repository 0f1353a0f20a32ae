#pragma once

#include <string>

namespace CLI {
class App;
}

// The parts of the manual that are made from the program's own tables.
namespace clmend {

/// In roff. The commands, flags and examples are those that `--help` prints.
std::string manPage(const CLI::App& program);

/// The variables and the exit statuses, for the end of `--help`.
std::string helpTopics();

/// In Markdown: "rewrites", "features", "cures" or "quirks".
std::string manualTable(const std::string& name);

} // namespace clmend
