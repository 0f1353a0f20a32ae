#pragma once

#include "edit/draft.h"
#include "frontend/preprocessed.h"
#include "model/job.h"

namespace clmend {

/// Turns a draft back into text: the user's own with minimal edits where that provably gives the
/// same tokens, and otherwise the expanded form.
struct Writer {
  struct Output {
    /// Nothing if the source needs no change.
    std::optional<std::string> text;
    /// The source tests a macro that the driver would define otherwise.
    bool changesMacros = false;
    bool isExpanded = false;
  };

  struct Edits {
    /// The new text of each file that changes, by canonical path.
    FileTable files;
    /// A digest of the draft's tokens.
    std::string meaning;
    /// Why no edit of the user's text gives those tokens, or "".
    std::string obstacle;
  };

  const Job& job;
  const Environment& environment;
  const Preprocessed& source;
  SourceFiles& files;
  bool isInPlace = false;

  /// Adds a note to the draft if the output is expanded.
  Output write(Draft& draft) const;

  Edits edit(const Draft& draft) const;

  std::string expanded(const Draft& draft) const;
};

} // namespace clmend
