#pragma once

#include "edit/draft.h"
#include "support/embedded.h"

namespace clmend {

/// The files of kernels/, each after those that it uses.
std::span<const EmbeddedFile> libraryFiles();

/// What goes in front of the draft's tokens: the pieces of the support library that they use, then
/// the draft's preamble. Output that is kept may meet macros that are not known yet.
std::string preludeOf(const Draft& draft, bool mayMeetMacros = false);

} // namespace clmend
