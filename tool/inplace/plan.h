#pragma once

#include "engine/translation.h"

namespace clmend {

/// The edits that make several files fit a target, and that are right together.
struct Plan {
  struct Change {
    /// As the user would name it.
    std::string path;
    /// The file's bytes, now and after.
    std::string before;
    std::string after;
  };

  std::vector<Change> changes;
  std::string diagnostics;
  /// The files that do not fit and are left alone.
  std::vector<std::string> refused;
};

/// `pattern` has all but a name and a source. Nothing is written.
Plan planEdits(const std::vector<std::string>& files, const Request& pattern);

} // namespace clmend
