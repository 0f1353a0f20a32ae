#pragma once

#include "model/job.h"

namespace clmend {

/// What the command line wants beyond the job.
struct Presentation {
  bool useColour = false;
  /// The edits are for the user's own files, headers included, and nothing else will do.
  bool isInPlace = false;
};

struct Translation {
  JobResult result;
  /// In place: the new text of each file that changes.
  std::map<std::string, std::string> editedFiles;
  bool isExpanded = false;
};

/// Fits one source to one profile: the whole work of the rewriter.
Translation translate(const Job& job, const Presentation& presentation = {});

} // namespace clmend
