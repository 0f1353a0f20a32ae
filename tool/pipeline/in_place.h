#pragma once

#include "pipeline/translation.h"

namespace clmend {

/// The edits that make several files fit a target, and that are right together.
struct InPlaceEdits {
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
InPlaceEdits editsInPlace(const std::vector<std::string>& files, const Request& pattern);

} // namespace clmend
