#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace clmend {

struct Subprocess {
  std::vector<std::string> command;
  std::string_view input = {};
  /// NAME=value entries that override this process's environment.
  std::vector<std::string> environment = {};
  std::chrono::seconds timeLimit{60};

  /// Runs the command, with no shell, and returns its standard output. Throws Error if it cannot
  /// start, fails or runs out of time. The caller's signal handlers and streams do not matter.
  std::string run() const;
};

} // namespace clmend
