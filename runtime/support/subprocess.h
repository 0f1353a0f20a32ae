#pragma once

#include "support/files.h"

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace clmend {

/// For talking to a child. Files in memory cannot fill up, block or raise SIGPIPE as pipes do.
Descriptor memoryFile();
std::string contentsOf(const Descriptor& file);

/// Becomes readable when the child ends. It is -1 where the kernel cannot do that.
Descriptor exitNotice(int child);

struct Subprocess {
  std::vector<std::string> command;
  std::string_view input = {};
  /// NAME=value entries that override this process's environment.
  std::vector<std::string> environment = {};
  std::chrono::seconds timeLimit{60};

  /// Runs the command, with no shell, and returns its standard output. Throws Error if it cannot
  /// start, fails, says nothing or runs out of time. The caller's signal handlers and streams do
  /// not matter.
  std::string run() const;
};

} // namespace clmend
