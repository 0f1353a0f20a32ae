#pragma once

#include "engine/draft.h"
#include "frontend/preprocessed.h"
#include "model/job.h"

namespace clmend {

/// Turns a draft back into text: the user's own with minimal edits where that provably gives the
/// same tokens, and otherwise the expanded form.
struct Writer {
  struct Output {
    /// By path. Only in place may files other than the main one change.
    std::map<std::string, std::string> files;
    bool isChanged = false;
    bool isExpanded = false;
    /// The source tests a macro that the driver would define otherwise.
    bool changesMacros = false;
  };

  const Job& job;
  const Environment& environment;
  const Preprocessed& source;
  SourceFiles& files;
  bool isInPlace = false;

  /// Adds a note to the draft if the output is expanded. In place, that is an error and there is
  /// none.
  std::optional<Output> write(Draft& draft) const;

  std::string expanded(const Draft& draft) const;
};

} // namespace clmend
