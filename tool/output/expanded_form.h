#pragma once

#include "frontend/token.h"

namespace clmend {

/// The tokens as text, each on the line that it came from, which `#line` restores where needed.
/// `mainFile` is left unnamed until another file has been named, so a driver's name for it stays.
std::string expandedForm(const Tokens& tokens, const clang::SourceManager& sources,
                         std::string_view mainFile);

} // namespace clmend
