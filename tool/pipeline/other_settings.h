#pragma once

#include "frontend/preprocessed.h"

namespace clmend {

/// Build options that set each of the host's macros otherwise, in the ways most likely to reach
/// other code or to change a size or a type. The compiler's own macros have none.
std::map<std::string, std::vector<std::string>> otherSettingsOf(const Preprocessed& source);

} // namespace clmend
